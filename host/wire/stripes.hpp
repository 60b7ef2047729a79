// Stripes are further shared files that carry only the data of large transfers, so that several of the page's threads
// can copy at once. They hold no structure: a frame names a slot, and the host reads nothing from one but plain data.
#pragma once

#include <map>

#include "wire/frame.hpp"

namespace pagecl::wire {

namespace stripe {

inline constexpr std::size_t firstSlot = 4096;
inline constexpr std::size_t slotCount = 3;
inline constexpr std::size_t fileSize = firstSlot + slotCount * maxSharedData;
inline constexpr std::size_t mostAtOnce = 16;

}  // namespace stripe

class Stripes {
 public:
  /// Gives `file`, a mapping of `stripe::fileSize` bytes, the next number. Throws `ProtocolError` if there are too
  /// many.
  void add(std::shared_ptr<std::byte> file);
  /// Lets go of the stripes below that number. Each stays mapped while any of its slots is in use.
  void dropBelow(std::uint64_t number);
  /// Slots are numbered through all stripes. Throws `ProtocolError` if there is no such slot.
  [[nodiscard]] Bytes slot(std::uint64_t number) const;
  /// Whether the slot's stripe has been added, if only to be dropped.
  [[nodiscard]] bool knows(std::uint64_t slot) const { return slot / stripe::slotCount < added_; }

 private:
  std::map<std::uint64_t, std::shared_ptr<std::byte>> files_;
  std::uint64_t added_ = 0;
};

}  // namespace pagecl::wire
