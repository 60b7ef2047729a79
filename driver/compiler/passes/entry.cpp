#include "entry.hpp"

#include <cstddef>

#include "../abi.h"
#include "fused.hpp"
#include "lanes.hpp"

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

std::string readRecord() {
  std::string text = loadFrom("%launch", offsetof(PageclLaunch, arguments), "ptr", "%arguments");
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::size_t offset = offsetof(PageclLaunch, localSize) + axis * sizeof(unsigned);
    text += loadFrom("%launch", static_cast<std::int64_t>(offset), "i32", cat("%pagecl.size.", axis));
  }
  return cat(text, readLaunch(),
             "%layer = mul i32 %pagecl.size.0, %pagecl.size.1\n%items = mul i32 %layer, %pagecl.size.2\n");
}

/// The loops that run a region for a group's work-items, and then go to the next region.
Code regionLoops(const Region& region, const Module& module, bool mayUseLanes) {
  const Code single = oneLane(region.body);
  const std::optional<Code> wide = mayUseLanes ? allLanes(region.body, module) : std::nullopt;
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
  return {.variables = single.variables + (wide ? wide->variables : ""), .blocks = text};
}

Entry entryOf(Text name, Text wrapper, const Module& module, bool plain) {
  Flow flow = readFlow(wrapper, module);
  if (flow.blocks.front().instructions.front().opcode == "ret") return {};
  const Coroutine coroutine = cutAtBarriers(std::move(flow.blocks), module, plain);
  Scratch scratch(flow, wrapper, module);
  scratch.placeFrames(coroutine.fields, scratch.end, "%items");
  std::string slots;
  std::string regions;
  for (std::size_t number = 0; number < coroutine.regions.size(); ++number) {
    const Code code = regionLoops(coroutine.regions[number], module, !plain && !coroutine.sharesStack);
    slots += scoped(code.variables, number);
    regions += scoped(code.blocks, number);
  }
  return {cat(entryHeader(name, "ptr %launch, ptr %scratch, double %first, i32 %count"), slots, coroutine.variables,
              "%exit = alloca i32\n%someExit = alloca i32\n%everyExit = alloca i32\n", readRecord(),
              scratch.instructions, groupLoop, regions, "}\n"),
          scratch.localBytes, scratch.frameBytes};
}

}  // namespace

Lowered lower(Text optimised, bool plain) {
  const Module module = readModule(optimised);
  Lowered lowered = withEntries(module, [&](Text name, Text wrapper) { return entryOf(name, wrapper, module, plain); });
  lowered.module = withVectorFma(lowered.module);
  return lowered;
}

}  // namespace pagecl::passes
