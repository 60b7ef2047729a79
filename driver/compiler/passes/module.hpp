#pragma once

#include <map>

#include "text.hpp"

namespace pagecl::passes {

/// The text of each type, variable, function, declaration, metadata node and attribute group, by its name's key.
using Module = std::map<std::string, std::string, std::less<>>;

/// The first lines of a module for WebAssembly.
constexpr Text wasmHeader =
    "target datalayout = \"e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20\"\n"
    "target triple = \"wasm32-unknown-unknown\"\n";

/// A function's instructions each get one line, and a line of a label ends with its colon.
Module readModule(Text text);

inline bool isFunction(Text text) { return text.starts_with("define "); }
inline bool isDeclaration(Text text) { return text.starts_with("declare "); }

/// The text between the brackets of a function's first line.
Text parametersOf(Text function);

/// A function's first line, up to and with the bracket that closes its parameters.
Text signatureOf(Text function);

/// The lines between a function's braces.
std::vector<Text> bodyOf(Text function);

/// A line without its metadata, but for a loop's, which holds `#pragma unroll`.
std::string withoutMetadata(Text line);

struct Layout {
  std::int64_t size = 0;
  std::int64_t alignment = 1;
};

inline std::int64_t roundUp(std::int64_t size, std::int64_t step) { return (size + step - 1) / step * step; }

Layout layoutOf(Text type, const Module& module);

/// The type of a member of a struct, or of the elements of an array or a vector.
Text memberOf(Text type, std::int64_t index, const Module& module);

}  // namespace pagecl::passes
