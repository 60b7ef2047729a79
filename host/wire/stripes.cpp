#include "wire/stripes.hpp"

namespace pagecl::wire {

void Stripes::add(std::shared_ptr<std::byte> file) {
  if (files_.size() >= stripe::mostAtOnce) throw ProtocolError("a session has too many stripes");
  files_.emplace(added_++, std::move(file));
}

void Stripes::dropBelow(std::uint64_t number) { files_.erase(files_.begin(), files_.lower_bound(number)); }

Bytes Stripes::slot(std::uint64_t number) const {
  const auto file = files_.find(number / stripe::slotCount);
  if (file == files_.end()) throw ProtocolError("a frame names a slot of no stripe");
  std::byte* start = file->second.get() + stripe::firstSlot + number % stripe::slotCount * maxSharedData;
  return {{start, maxSharedData}, file->second};
}

}  // namespace pagecl::wire
