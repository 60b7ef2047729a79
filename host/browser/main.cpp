// The session's entry points in WebAssembly, which sdk/built-in/session/core.ts calls. It runs on PageCL's own driver.
#include <nlohmann/json.hpp>

#include "driver/api/imports.hpp"
#include "driver/driver.hpp"
#include "retrying_builder.hpp"
#include "session/session.hpp"

#define PAGECL_EXPORT(name) __attribute__((export_name(#name))) name
#define PAGECL_FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name))) name

namespace pagecl::browser {

using driver::js::Number;

void PAGECL_FROM_PAGE(sendFrame)(Number text, Number textBytes, Number data, Number dataBytes);
/// Ends the session with a message. It does not return.
void PAGECL_FROM_PAGE(endSession)(Number text, Number textBytes);

namespace {

class PageOutput final : public session::Output {
 public:
  wire::Bytes allocate(wire::Lane /*lane*/, std::size_t size) override { return wire::Bytes::allocate(size); }

  void send(wire::Frame frame) override {
    sendPrinted();
    sendFrame(frame.text.data(), frame.text.size(), frame.data.view.data(), frame.data.view.size());
  }

  static void sendPrinted() {
    constexpr std::string_view notice = R"({"notice":"printf"})";
    const std::string text = driver::takePrinted();
    for (std::size_t at = 0; at < text.size(); at += wire::maxData) {
      sendFrame(notice.data(), notice.size(), &text[at], std::min(wire::maxData, text.size() - at));
    }
  }
};

PageOutput output;
RetryingBuilder builder;
std::unique_ptr<session::Session> current;
/// The text and then the data of what JavaScript passes next.
wire::Bytes incoming;

std::string takeText(std::size_t bytes) { return {reinterpret_cast<const char*>(incoming.view.data()), bytes}; }

/// An exception that gets this far has left the session in no state to go on.
bool guarded(const auto& action) {
  std::string message;
  try {
    return action();
  } catch (const std::bad_alloc&) {
    message = "The session ran out of memory. Release buffers, or use smaller ones.";
  } catch (const std::exception& error) {
    message = error.what();
  }
  endSession(message.data(), message.size());
  return false;
}

}  // namespace

/// Returns the address at which JavaScript puts what it passes next.
double PAGECL_EXPORT(reserve)(double bytes) {
  guarded([&] {
    incoming = wire::Bytes::allocate(static_cast<std::size_t>(bytes));
    return true;
  });
  return Number(incoming.view.data()).value;
}

/// Takes the facts of the devices, as JSON.
void PAGECL_EXPORT(open)() {
  driver::start(nlohmann::json::parse(takeText(incoming.view.size())));
  session::Options options;
  options.limits = {driver::memoryBytes(), 1U << 20, 16U << 20, 1U << 20, "install PageCL, whose limits can be raised"};
  options.builtIn = true;
  options.draw = driver::enqueueDraw;
  options.directTypes = CL_DEVICE_TYPE_ALL;
  // A page that asks only for a GPU would otherwise show nothing to a visitor who has no options to change.
  options.cpuAsGpu = true;
  current = std::make_unique<session::Session>(output, builder, options);
}

bool PAGECL_EXPORT(accepts)() { return current->accepts(wire::Lane::shared); }

void PAGECL_EXPORT(receive)(int textBytes) {
  guarded([&] {
    const std::string text = takeText(textBytes);
    const wire::Bytes whole = std::exchange(incoming, {});
    current->receive({wire::Lane::shared, text, {whole.view.subspan(textBytes), whole.owner}});
    return true;
  });
}

void PAGECL_EXPORT(compilerAnswered)() {
  guarded([] {
    builder.retry();
    return true;
  });
}

/// Works for a few milliseconds. Returns whether there is more to do.
bool PAGECL_EXPORT(work)() {
  return guarded([] {
    const bool more = driver::advance();
    PageOutput::sendPrinted();
    return current->poll() || more;
  });
}

}  // namespace pagecl::browser
