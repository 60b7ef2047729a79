// Memory that processes share. A worker gets only this, and never the file behind it, which it could make larger.
#pragma once

#include <memory>

#include "os/windows/object.hpp"

namespace pagecl::os {

class Memory : public Object {
 public:
  explicit Memory(Kernel section) : section_(std::move(section)) {}

  [[nodiscard]] HANDLE section() const { return section_.get(); }
  /// Maps the first `size` bytes.
  [[nodiscard]] std::shared_ptr<std::byte> map(std::size_t size) const;
  /// Reads from the start.
  std::optional<std::size_t> read(std::span<std::byte> into) override;

 private:
  Kernel section_;
};

/// Windows does not tell of a write to a file until it leaves the cache. So this class polls the first page of the
/// file, which has the cursors, and does so less often as it stays the same.
class Watch final : public Memory {
 public:
  using Memory::Memory;

  State state() override;
  void drain() override;

 private:
  static constexpr std::size_t watchedBytes = 4096;

  std::shared_ptr<std::byte> page_ = map(watchedBytes);
  std::array<std::byte, watchedBytes> seen_{};
  std::chrono::steady_clock::time_point lastChange_ = std::chrono::steady_clock::now();
};

/// The memory of a whole file, or fresh zeros if `file` is `INVALID_HANDLE_VALUE`.
Handle makeMemory(HANDLE file, std::size_t size);

}  // namespace pagecl::os
