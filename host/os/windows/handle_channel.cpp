#include "os/windows/handle_channel.hpp"

#include "os/windows/memory.hpp"

namespace pagecl::os {
namespace {

struct Passed {
  HANDLE section;
  std::uintptr_t isWatch;
};
using Parcel = std::array<Passed, 2>;

class Sender final : public Object {
 public:
  Sender(Kernel pipe, Kernel sent, Kernel worker)
      : pipe_(std::move(pipe)), sent_(std::move(sent)), worker_(std::move(worker)) {
    // A worker that does not read must not hold up its supervisor.
    DWORD mode = PIPE_NOWAIT;
    check(SetNamedPipeHandleState(pipe_.get(), &mode, nullptr, nullptr), "set up a pipe");
  }

  void send(std::initializer_list<const Handle*> handles) const {
    Parcel parcel{};
    std::size_t place = 0;
    for (const Handle* handle : handles) {
      Passed& passed = parcel.at(place++);
      passed.isWatch = dynamic_cast<Watch*>(handle->native()) != nullptr ? 1 : 0;
      check(DuplicateHandle(GetCurrentProcess(), objectOf<Memory>(*handle).section(), worker_.get(), &passed.section,
                            FILE_MAP_READ | FILE_MAP_WRITE, FALSE, 0),
            "pass a handle");
    }
    DWORD count = 0;
    check(WriteFile(pipe_.get(), &parcel, sizeof parcel, &count, nullptr), "pass a handle");
    if (count != sizeof parcel) fail(ERROR_BUSY, "pass a handle");
    SetEvent(sent_.get());
  }

 private:
  Kernel pipe_;
  Kernel sent_;
  Kernel worker_;
};

class Receiver final : public Object {
 public:
  Receiver(Kernel pipe, Kernel sent) : pipe_(std::move(pipe)), sent_(std::move(sent)) {}

  State state() override {
    DWORD available = 0;
    PeekNamedPipe(pipe_.get(), nullptr, 0, nullptr, &available, nullptr);
    return {.readable = available >= sizeof(Parcel), .changed = sent_.get()};
  }

  std::vector<Handle> receive() {
    Parcel parcel{};
    DWORD count = 0;
    if (!state().readable || ReadFile(pipe_.get(), &parcel, sizeof parcel, &count, nullptr) == 0) return {};
    std::vector<Handle> handles;
    for (const auto& [section, isWatch] : parcel) {
      if (section == nullptr) break;
      handles.push_back(isWatch != 0 ? makeHandle<Watch>(Kernel(section)) : makeHandle<Memory>(Kernel(section)));
    }
    return handles;
  }

 private:
  Kernel pipe_;
  Kernel sent_;
};

}  // namespace

Handle makeHandleSender(Kernel pipe, Kernel sent, Kernel worker) {
  return makeHandle<Sender>(std::move(pipe), std::move(sent), std::move(worker));
}

Handle makeHandleReceiver(Kernel pipe, Kernel sent) { return makeHandle<Receiver>(std::move(pipe), std::move(sent)); }

void sendHandles(const Handle& channel, std::initializer_list<const Handle*> handles) {
  objectOf<Sender>(channel).send(handles);
}

std::vector<Handle> receiveHandles(const Handle& channel) {
  auto* receiver = dynamic_cast<Receiver*>(channel.native());
  return receiver != nullptr ? receiver->receive() : std::vector<Handle>();
}

}  // namespace pagecl::os
