#include "entry.hpp"

#include <cstddef>

#include "../abi.h"
#include "fused.hpp"
#include "kernel.hpp"
#include "lanes.hpp"
#include "link.hpp"
#include "retarget.hpp"

namespace pagecl::passes {
namespace {

/// The loop over work-groups, which ends by going to the first region.
constexpr Text groupLoop = R"(
%index = fptoui double %first to i64
%across = zext i32 %pagecl.groups.0 to i64
%down = zext i32 %pagecl.groups.1 to i64
%rows = udiv i64 %index, %across
%wide.0 = urem i64 %index, %across
%wide.1 = urem i64 %rows, %down
%wide.2 = udiv i64 %rows, %down
%first.0 = trunc i64 %wide.0 to i32
%first.1 = trunc i64 %wide.1 to i32
%first.2 = trunc i64 %wide.2 to i32
br label %group
disagreed:
ret i32 1
finished:
ret i32 0
groupEnd:
%remaining = sub i32 %left, 1
%step.0 = add i32 %pagecl.group.0, 1
%wraps.0 = icmp eq i32 %step.0, %pagecl.groups.0
%next.0 = select i1 %wraps.0, i32 0, i32 %step.0
%carry.0 = zext i1 %wraps.0 to i32
%step.1 = add i32 %pagecl.group.1, %carry.0
%wraps.1 = icmp eq i32 %step.1, %pagecl.groups.1
%next.1 = select i1 %wraps.1, i32 0, i32 %step.1
%carry.1 = zext i1 %wraps.1 to i32
%next.2 = add i32 %pagecl.group.2, %carry.1
br label %group
group:
%left = phi i32 [%count, %entry], [%remaining, %groupEnd]
%pagecl.group.0 = phi i32 [%first.0, %entry], [%next.0, %groupEnd]
%pagecl.group.1 = phi i32 [%first.1, %entry], [%next.1, %groupEnd]
%pagecl.group.2 = phi i32 [%first.2, %entry], [%next.2, %groupEnd]
%isFinished = icmp eq i32 %left, 0
br i1 %isFinished, label %finished, label %r0.start
)";

/// The loop over the rows of a group. The work-items agree on an exit if the `or` of their exits equals the `and`.
constexpr Text rowLoop = R"(
store i32 0, ptr %someExit
store i32 -1, ptr %everyExit
br label %.rowStart
.rowEnd:
%.nextRow = add i32 %.row, %pagecl.size.0
%.stepY = add i32 %.y, 1
%.wraps = icmp eq i32 %.stepY, %pagecl.size.1
%.nextY = select i1 %.wraps, i32 0, i32 %.stepY
%.carry = zext i1 %.wraps to i32
%.nextZ = add i32 %.z, %.carry
%.hasRows = icmp ult i32 %.nextRow, %items
br i1 %.hasRows, label %.rowStart, label %.end, !llvm.loop !ASIS
.rowStart:
%.row = phi i32 [0, %.start], [%.nextRow, %.rowEnd]
%.y = phi i32 [0, %.start], [%.nextY, %.rowEnd]
%.z = phi i32 [0, %.start], [%.nextZ, %.rowEnd]
)";

constexpr Text noteExit = R"(
%.exit = load i32, ptr %exit
%.some = load i32, ptr %someExit
%.every = load i32, ptr %everyExit
%.someNow = or i32 %.some, %.exit
%.everyNow = and i32 %.every, %.exit
store i32 %.someNow, ptr %someExit
store i32 %.everyNow, ptr %everyExit
)";

constexpr Text oneByOne = R"(
br label %.itemStart
.itemStart:
%.x = phi i32 [0, %.rowStart], [%.nextX, %.done]
br label %.resume
.done:
NOTE
%.nextX = add nuw nsw i32 %.x, 1
%.hasItems = icmp ult i32 %.nextX, %pagecl.size.0
br i1 %.hasItems, label %.itemStart, label %.rowEnd
)";

/// Work-items run one by one only where lanes disagree, and at the end of a row.
constexpr Text inLanes = R"(
br label %.rejoin
.rejoin:
%.from = phi i32 [0, %.rowStart], [%.nextX, %.done]
br label %.lanesStart
.lanesStart:
%.wx = phi i32 [%.from, %.rejoin], [%.after, %.wdone]
%.after = add nuw nsw i32 %.wx, LANES
%.fits = icmp ule i32 %.after, %pagecl.size.0
br i1 %.fits, label %.wresume, label %.wsplit
.wdone:
WIDE
br label %.lanesStart, !llvm.loop !ASIS
.wsplit:
%.until = call i32 @llvm.umin.i32(i32 %.after, i32 %pagecl.size.0)
%.hasRest = icmp ult i32 %.wx, %pagecl.size.0
br i1 %.hasRest, label %.itemStart, label %.rowEnd
.itemStart:
%.x = phi i32 [%.wx, %.wsplit], [%.nextX, %.done]
br label %.resume
.done:
NOTE
%.nextX = add nuw nsw i32 %.x, 1
%.hasItems = icmp ult i32 %.nextX, %.until
br i1 %.hasItems, label %.itemStart, label %.rejoin, !llvm.loop !ASIS
)";

constexpr Text requireAgreement = R"(
%.someAtEnd = load i32, ptr %someExit
%.everyAtEnd = load i32, ptr %everyExit
%.agree = icmp eq i32 %.someAtEnd, %.everyAtEnd
br i1 %.agree, label %.agreed, label %disagreed
.agreed:
)";

/// The metadata of a loop that LLVM is neither to unroll nor to vectorise. No module has as many nodes.
constexpr Text asIs = "!900000000";
constexpr Text asIsNodes = R"(
!900000000 = distinct !{!900000000, !{!"llvm.loop.unroll.disable"}, !{!"llvm.loop.isvectorized", i32 1}}
)";

std::string loadFrom(Text base, std::int64_t offset, Text type, Text name) {
  return cat(name, ".at = getelementptr i8, ptr ", base, ", i32 ", offset, "\n", name, " = load ", type, ", ptr ", name,
             ".at\n");
}

/// Defines the values that stand for the library's primitives.
std::string readLaunch() {
  std::string text = loadFrom("%launch", offsetof(PageclLaunch, dimensions), "i32", "%pagecl.dimensions");
  text += loadFrom("%launch", offsetof(PageclLaunch, printBuffer), "i32", "%pagecl.printBuffer");
  text += loadFrom("%launch", offsetof(PageclLaunch, arguments), "ptr", "%arguments");
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto load = [&](std::size_t array, Text name) {
      return loadFrom("%launch", static_cast<std::int64_t>(array + axis * sizeof(unsigned)), "i32",
                      cat("%pagecl.", name, ".", axis));
    };
    text += load(offsetof(PageclLaunch, globalOffset), "offset");
    text += load(offsetof(PageclLaunch, globalSize), "global");
    text += load(offsetof(PageclLaunch, localSize), "size");
    text += cat("%pagecl.groups.", axis, " = udiv i32 %pagecl.global.", axis, ", %pagecl.size.", axis, "\n");
  }
  return text + "%layer = mul i32 %pagecl.size.0, %pagecl.size.1\n%items = mul i32 %layer, %pagecl.size.2\n";
}

/// LLVM declares intrinsics by itself.
bool isKept(Text key) {
  return !key.starts_with(primitivePrefix) && !key.starts_with(localVariable) && !key.substr(1).starts_with("llvm.");
}

class EntryWriter {
 public:
  EntryWriter(const Module& module, bool plain) : module_(module), plain_(plain) {}

  std::string write(Text name, Text wrapper) {
    Flow flow = readFlow(wrapper, module_);
    if (flow.blocks.front().instructions.front().opcode == "ret") return "";
    Coroutine coroutine = cutAtBarriers(std::move(flow.blocks), module_, plain_);
    setUp_ =
        cat(coroutine.variables, "%exit = alloca i32\n%someExit = alloca i32\n%everyExit = alloca i32\n", readLaunch());
    placeVariables(flow);
    readArguments(wrapper);
    placeFrames(coroutine.fields);
    std::string regions;
    for (std::size_t number = 0; number < coroutine.regions.size(); ++number) {
      regions += writeRegion(coroutine.regions[number], number, !plain_ && !coroutine.sharesStack);
    }
    return cat("define i32 ", tokenOf(cat("@run.", name)), "(ptr %launch, ptr %scratch, double %first, i32 %count) ",
               R"(nounwind "no-builtins" "wasm-export-name"="run.)", name, "\" {\nentry:\n", slots_, setUp_, groupLoop,
               regions, "}\n");
  }

  [[nodiscard]] std::string sizes() const {
    return cat(R"({"localBytes":)", localBytes_, R"(,"frameBytes":)", frameBytes_, "}");
  }

 private:
  void placeVariables(const Flow& flow) {
    for (const std::string& key : flow.localVariables) {
      const Text variable = module_.at(key);
      const std::vector<Text> parts = split(variable, ',');
      const std::int64_t offset = roundUp(localBytes_, numberIn(split(parts.back(), ' ').back()));
      localBytes_ = offset + layoutOf(split(parts.front(), ' ').back(), module_).size;
      setUp_ += cat(tokenOf(cat("%", key.substr(1))), " = getelementptr i8, ptr %scratch, i64 ", offset, "\n");
    }
    setUp_ += flow.localAddresses;
    setUp_ += cat(free_, " = getelementptr i8, ptr %scratch, i64 ", roundUp(localBytes_, PAGECL_ALIGNMENT), "\n");
  }

  void readArguments(Text wrapper) {
    for (const Text parameter : split(parametersOf(wrapper), ',')) {
      const auto [type, name] = readOperand(parameter);
      const std::int64_t offset = numberIn(name.substr(name.find('.') + 1));
      if (name.starts_with(valueParameter)) {
        setUp_ += loadFrom("%arguments", offset, type, name);
      } else if (name.starts_with(structParameter)) {
        setUp_ += cat(name, " = getelementptr i8, ptr %arguments, i32 ", offset, "\n");
      } else {
        setUp_ += loadFrom("%arguments", offset, "i32", name + ".size");
        setUp_ += cat(name, ".over = add i32 ", name, ".size, ", PAGECL_ALIGNMENT - 1, "\n");
        setUp_ += cat(name, ".padded = and i32 ", name, ".over, ", -PAGECL_ALIGNMENT, "\n");
        setUp_ += cat(name, " = bitcast ptr ", free_, " to ptr\n");
        free_ = name + ".end";
        setUp_ += cat(free_, " = getelementptr i8, ptr ", name, ", i32 ", name, ".padded\n");
      }
    }
  }

  /// With the strictest alignment first, every field is aligned whatever the number of work-items.
  void placeFrames(std::vector<Field>& fields) {
    std::ranges::stable_sort(fields, std::greater{}, [](const Field& field) { return field.layout.alignment; });
    for (const Field& field : fields) {
      setUp_ += cat(field.name, " = getelementptr [", frameBytes_, " x i8], ptr ", free_, ", i32 %items\n");
      frameBytes_ += field.layout.size;
    }
  }

  std::string writeRegion(const Region& region, std::size_t number, bool mayUseLanes) {
    const Code single = oneLane(region.body);
    const std::optional<Code> wide = mayUseLanes ? allLanes(region.body, module_) : std::nullopt;
    std::string loops = cat(rowLoop, wide ? inLanes : oneByOne);
    loops = replaceAll(loops, "NOTE", noteExit);
    loops = replaceAll(loops, "WIDE", replaceAll(noteExit, "%.", "%.w"));
    loops = replaceAll(replaceAll(loops, "LANES", cat(wide ? wide->lanes : 1)), "!ASIS", asIs);

    std::string text = cat(".start:\n", region.preamble, loops, single.blocks, wide ? wide->blocks : "", ".end:\n");
    if (region.mayDisagree) text += requireAgreement;
    text += "%.taken = load i32, ptr %exit\nswitch i32 %.taken, label %.nowhere [";
    for (const std::size_t exit : region.exits) {
      text += cat(" i32 ", exit, ", label ", exit == 0 ? "%groupEnd" : cat("%r", exit, ".start"));
    }
    text += " ]\n.nowhere:\nunreachable\n";

    const auto scoped = [&](Text code) {
      return rewrite(code, [&](Text token) {
        if (token.starts_with("%.")) return cat("%r", number, token.substr(1));
        return token.starts_with('.') ? cat("r", number, token) : std::string(token);
      });
    };
    slots_ += scoped(single.variables + (wide ? wide->variables : ""));
    return scoped(text);
  }

  const Module& module_;
  bool plain_;
  std::string slots_;
  std::string setUp_;
  /// The pointer to the part of the scratch region that is not yet given out.
  std::string free_ = "%free";
  std::int64_t localBytes_ = 0;
  std::int64_t frameBytes_ = 0;
};

}  // namespace

Lowered lower(Text optimised, bool plain) {
  const Module module = readModule(optimised);
  std::string types;
  std::string rest;
  std::vector<std::string> sizes;
  for (const auto& [key, text] : module) {
    if (key.starts_with(wrapperPrefix)) {
      const Text name = Text(key).substr(wrapperPrefix.size());
      EntryWriter writer(module, plain);
      rest += writer.write(name, text);
      sizes.push_back(cat(jsonString(name), ":", writer.sizes()));
    } else if (isKept(key)) {
      (key.starts_with('%') ? types : rest) += text + "\n";
    }
  }
  return {withVectorFma(cat(wasmHeader, types, rest, asIsNodes)), cat("{", join(sizes, ","), "}")};
}

}  // namespace pagecl::passes
