#include "os/handle.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "os/linux/check.hpp"

namespace pagecl::os {
namespace {

constexpr std::size_t maxHandlesSent = 2;

/// One byte, with room for descriptors beside it.
struct HandleMessage {
  char byte = 0;
  iovec part{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(maxHandlesSent * sizeof(int))> control{};
  msghdr header{nullptr, 0, &part, 1, control.data(), control.size(), 0};
};

std::optional<std::size_t> bytesMoved(ssize_t result) {
  if (result > 0) return result;
  if (result < 0 && (errno == EAGAIN || errno == EINTR)) return 0;
  return std::nullopt;
}

Handle nonBlockingCopy(int descriptor) {
  Handle copy(check(fcntl(descriptor, F_DUPFD_CLOEXEC, 3), "use standard input and output"));
  fcntl(copy.native(), F_SETFL, fcntl(copy.native(), F_GETFL) | O_NONBLOCK);
  return copy;
}

}  // namespace

Handle::~Handle() {
  if (native_ >= 0) close(native_);
}

std::optional<std::size_t> Handle::read(std::span<std::byte> into) const {
  return bytesMoved(::read(native_, into.data(), into.size()));
}

std::optional<std::size_t> Handle::write(std::span<const std::byte> from) const {
  return bytesMoved(::write(native_, from.data(), from.size()));
}

void Handle::drain() const {
  std::array<std::byte, 4096> discarded;
  while (read(discarded) == discarded.size()) continue;
}

Stdio takeStdio() {
  std::signal(SIGPIPE, SIG_IGN);
  Stdio stdio{nonBlockingCopy(STDIN_FILENO), nonBlockingCopy(STDOUT_FILENO)};
  const Handle nothing(check(open("/dev/null", O_RDWR | O_CLOEXEC), "open /dev/null"));
  dup2(nothing.native(), STDIN_FILENO);
  dup2(nothing.native(), STDOUT_FILENO);
  return stdio;
}

void sendHandles(const Handle& channel, std::initializer_list<const Handle*> handles) {
  std::vector<int> descriptors;
  for (const Handle* handle : handles) descriptors.push_back(handle->native());
  const std::size_t size = std::min(handles.size(), maxHandlesSent) * sizeof(int);
  HandleMessage message;
  message.header.msg_controllen = CMSG_SPACE(size);
  cmsghdr* rights = CMSG_FIRSTHDR(&message.header);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  rights->cmsg_len = CMSG_LEN(size);
  std::memcpy(CMSG_DATA(rights), descriptors.data(), size);
  check(sendmsg(channel.native(), &message.header, MSG_NOSIGNAL | MSG_DONTWAIT), "pass a descriptor");
}

std::vector<Handle> receiveHandles(const Handle& channel) {
  HandleMessage message;
  if (recvmsg(channel.native(), &message.header, MSG_CMSG_CLOEXEC | MSG_DONTWAIT) <= 0) return {};
  const cmsghdr* rights = CMSG_FIRSTHDR(&message.header);
  if (rights == nullptr || rights->cmsg_type != SCM_RIGHTS) return {};
  std::vector<Handle> handles;
  for (std::size_t at = 0; CMSG_LEN(at) < rights->cmsg_len; at += sizeof(int)) {
    int descriptor = -1;
    std::memcpy(&descriptor, CMSG_DATA(rights) + at, sizeof descriptor);
    handles.emplace_back(descriptor);
  }
  return handles;
}

void wait(std::span<Interest> interests, std::optional<std::chrono::nanoseconds> limit) {
  std::vector<pollfd> entries;
  entries.reserve(interests.size());
  for (const Interest& interest : interests) {
    const int events = POLLRDHUP | (interest.read ? POLLIN : 0) | (interest.write ? POLLOUT : 0);
    entries.push_back({interest.handle != nullptr ? interest.handle->native() : -1, static_cast<short>(events), 0});
  }
  const auto nanoseconds = std::max(limit.value_or(std::chrono::nanoseconds(0)), std::chrono::nanoseconds(0)).count();
  const timespec time{nanoseconds / 1'000'000'000, nanoseconds % 1'000'000'000};
  if (ppoll(entries.data(), entries.size(), limit ? &time : nullptr, nullptr) < 0 && errno != EINTR) check(-1, "wait");
  for (std::size_t index = 0; index < entries.size(); ++index) {
    interests[index].readable = (entries[index].revents & POLLIN) != 0;
    interests[index].closed = (entries[index].revents & (POLLHUP | POLLRDHUP | POLLERR | POLLNVAL)) != 0;
  }
}

Bell::Bell() : handle_(check(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "create an eventfd")) {}

void Bell::ring() const { eventfd_write(handle_.native(), 1); }

}  // namespace pagecl::os
