// OpenCL has no query for a struct's fields, so their names are taken from the source. A macro is put beside each name,
// and the preprocessor then tells which of them exist. The compiler gives every size and offset, so a name that is
// misread fails to compile or goes missing, and cannot give a wrong layout.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pagecl::opencl {

struct MarkedMember {
  /// The macro `PAGECL_` followed by this number is defined if the member exists.
  std::size_t mark;
  std::string name;
  /// How many `[]` follow its name.
  std::size_t rank;
};

struct MarkedStruct {
  /// The macro `PAGECL_` followed by this number names the struct, if that exists.
  std::size_t mark;
  std::vector<MarkedMember> members;
};

struct StructMarks {
  /// Returns `text` with a macro for each struct and each member, and with a tag for each struct that has none.
  std::string mark(std::string_view text);

  /// The structs and unions of all the texts so far, other than those inside functions.
  std::vector<MarkedStruct> structs;
  std::size_t lastMark = 0;
};

}  // namespace pagecl::opencl
