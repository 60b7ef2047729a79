#include "accesses.hpp"

namespace pagecl::passes {
namespace {

constexpr unsigned firstLoad = 0x28;
constexpr unsigned firstStore = 0x36;

struct Access {
  int bytes;
  bool isWide;
  bool isSigned = false;
};

/// The loads and then the stores, in the order of their codes.
constexpr Access accesses[] = {{4, false},       {8, true},  {4, false},      {8, true}, {1, false, true}, {1, false},
                               {2, false, true}, {2, false}, {1, true, true}, {1, true}, {2, true, true},  {2, true},
                               {4, true, true},  {4, true},  {4, false},      {8, true}, {4, false},       {8, true},
                               {1, false},       {2, false}, {1, true},       {2, true}, {4, true}};

/// An address and the memory that it lies in.
struct Place {
  [[nodiscard]] Text space() const { return spaceNames[static_cast<int>(base.space)]; }
  [[nodiscard]] Place plus(std::int64_t bytes) const { return {base, alignment, offset + bytes}; }
  [[nodiscard]] std::string address() const { return cat(base.name, " + ", offset, "u"); }
  /// The address in words. Neighbouring accesses share their shift, by which a driver can see that they are neighbours.
  [[nodiscard]] std::string word() const {
    return offset % 4 == 0 ? cat("(", base.name, " >> 2u) + ", offset / 4, "u") : cat("((", address(), ") >> 2u)");
  }

  StackValue base;
  int alignment;
  std::int64_t offset = 0;
};

void requireAtomic(const Place& place, Writer& out) {
  const Space space = place.base.space;
  out.needs.atomicGlobal |= space == Space::global || space == Space::unknown;
  out.needs.atomicLocal |= space == Space::local || space == Space::unknown;
}

Place popPlace(Reader& code, Writer& out) {
  Place place{out.pop(), 1 << code.number(), code.number()};
  if (place.base.isVolatile) requireAtomic(place, out);
  return place;
}

/// An expression whose lowest bits are at most four bytes from `place`.
std::string load(const Place& place, int bytes) {
  const auto wordAt = [](const Place& at) { return cat("load", at.space(), "(", at.word(), ")"); };
  if (place.alignment >= 4) return wordAt(place);
  if (place.alignment >= bytes) return cat("(", wordAt(place), " >> bitOf(", place.address(), "))");
  return cat("straddling(", wordAt(place), ", ", wordAt(place.plus(bytes - 1)), ", ", place.address(), ")");
}

void store(const Place& place, int bytes, Text value, Writer& out) {
  if (place.alignment < bytes) {
    const int half = bytes / 2;
    store(place, half, value, out);
    store(place.plus(half), half, cat("(", value, " >> ", half * 8, "u)"), out);
  } else if (bytes == 4) {
    out.line("store", place.space(), "(", place.word(), ", ", value, ");");
  } else {
    requireAtomic(place, out);
    const std::string bit = out.bind("bitOf(", place.address(), ")").name;
    const std::string mask = out.bind((1 << bytes * 8) - 1, "u << ", bit).name;
    out.line("merge", place.space(), "(", place.word(), ", (", value, " << ", bit, ") & ", mask, ", ", mask, ");");
  }
}

/// Writes a loop that stores what `valueOf` makes of the source's place. A fill has its byte where a copy has a source.
void storeRange(int step, Writer& out, const auto& valueOf) {
  const std::vector<StackValue> operands = out.pop(3);
  const std::string offset = out.newName();
  const auto moved = [&](StackValue pointer) {
    pointer.name = cat("(", pointer.name, " + ", offset, ")");
    return Place{pointer, step};
  };
  out.line("for (var ", offset, " = 0u; ", offset, " < ", operands[2].name, "; ", offset, " += ", step, "u) {");
  store(moved(operands[0]), step, valueOf(moved(operands[1]), operands[1].name), out);
  out.line("}");
}

}  // namespace

void translateAccess(unsigned opcode, Reader& code, Writer& out) {
  const auto [bytes, isWide, isSigned] = accesses[opcode - firstLoad];
  if (opcode >= firstStore) {
    const std::string value = out.pop().name;
    const Place place = popPlace(code, out);
    store(place, std::min(bytes, 4), isWide ? value + ".x" : value, out);
    if (bytes == 8) store(place.plus(4), 4, value + ".y", out);
    return;
  }
  const Place place = popPlace(code, out);
  std::string low = load(place, std::min(bytes, 4));
  if (bytes < 4 && !isSigned) low += cat(" & ", (1 << bytes * 8) - 1, "u");
  if (bytes == 8) {
    out.push("vec2u(", low, ", ", load(place.plus(4), 4), ")");
  } else if (isSigned) {
    out.push(isWide ? "extend64(" : "extend(", low, ", ", bytes * 8, "u)");
  } else {
    // A driver can see what has been stored in private memory.
    const bool isHidden = place.base.space != Space::privately && place.base.space != Space::unknown;
    out.push(isWide ? cat("vec2u(", low, ", 0u)") : low).origin = isHidden ? Origin::inert : Origin::unknown;
  }
  out.stack.back().isWide = isWide;
}

void translateAtomic(unsigned opcode, Reader& code, Writer& out) {
  constexpr unsigned fence = 0x03;
  constexpr unsigned firstOperation = 0x10;
  // Each operation has seven codes, of which the first is for 32 bits.
  constexpr unsigned widths = 7;
  constexpr Text operations[] = {"Load", "Store", "Add", "Sub", "And", "Or", "Xor", "Exchange", "CompareExchangeWeak"};
  if (opcode == fence) {
    // WGSL has no fence. The nearest to it is that no access is served from a core's own cache.
    code.byte();
    out.needs.atomicGlobal = true;
    return;
  }
  if (opcode < firstOperation || (opcode - firstOperation) % widths != 0) {
    refuse("the built-in GPU has atomic operations only for 32 bits");
  }
  const Text operation = operations[(opcode - firstOperation) / widths];
  const bool compares = operation == "CompareExchangeWeak";
  const std::vector<StackValue> values = out.pop(compares ? 2 : operation == "Load" ? 0 : 1);
  const Place place = popPlace(code, out);
  requireAtomic(place, out);
  const std::string result = out.newName();
  const auto actOn = [&](Text target) {
    std::string call = cat("atomic", operation, "(&", target);
    for (const StackValue& value : values) call += cat(", ", value.name);
    if (!compares) return cat(operation == "Store" ? "" : result + " = ", call, ");");
    return cat("loop { let tried = ", call, "); ", result, " = tried.old_value; if (tried.exchanged || ", result,
               " != ", values[0].name, ") { break; } }");
  };
  const std::string word = out.bind(place.word()).name;
  const std::string inGlobal = actOn(cat("memory[", word, "]"));
  const std::string inLocal = actOn(cat("group[", word, " - LOCAL]"));
  out.line("var ", result, " = 0u;");
  if (place.base.space == Space::unknown) {
    out.line("if (", word, " < LOCAL) { ", inGlobal, " } else { ", inLocal, " }");
  } else if (place.base.space == Space::global || place.base.space == Space::local) {
    out.line(place.base.space == Space::global ? inGlobal : inLocal);
  } else {
    refuse("an atomic operation needs global or local memory");
  }
  if (operation != "Store") out.push(result);
}

void translateCopy(int step, Writer& out) {
  storeRange(step, out, [&](const Place& from, Text) { return load(from, step); });
}

void translateFill(int step, Writer& out) {
  storeRange(step, out, [](const Place&, Text byte) { return cat("((", byte, " & 255u) * 0x01010101u)"); });
}

}  // namespace pagecl::passes
