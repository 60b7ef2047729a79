// The OpenCL C interface, with shared ownership of its handles and one exception for its errors.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_ext.h>
#include <fmt/core.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace pagecl::opencl {

/// A call that failed. The session goes on.
class Error : public std::runtime_error {
 public:
  Error(cl_int code, const std::string& message, std::string log = {})
      : std::runtime_error(message), code(code), log(std::move(log)) {}

  cl_int code;
  std::string log;
};

template <class... Values>
[[noreturn]] void fail(cl_int code, fmt::format_string<Values...> message, Values&&... values) {
  throw Error(code, fmt::format(message, std::forward<Values>(values)...));
}

/// `action` completes "the driver refused to".
inline void check(cl_int status, std::string_view action) {
  if (status != CL_SUCCESS) fail(status, "the driver refused to {}", action);
}

/// The start of a text from the page, short enough to quote in a message.
inline std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 100;
  return text.size() > longest ? std::string(text.substr(0, longest)) + "..." : std::string(text);
}

template <class Raw>
using Handle = std::shared_ptr<std::remove_pointer_t<Raw>>;

inline Handle<cl_device_id> own(cl_device_id raw) { return {raw, clReleaseDevice}; }
inline Handle<cl_context> own(cl_context raw) { return {raw, clReleaseContext}; }
inline Handle<cl_command_queue> own(cl_command_queue raw) { return {raw, clReleaseCommandQueue}; }
inline Handle<cl_mem> own(cl_mem raw) { return {raw, clReleaseMemObject}; }
inline Handle<cl_sampler> own(cl_sampler raw) { return {raw, clReleaseSampler}; }
inline Handle<cl_program> own(cl_program raw) { return {raw, clReleaseProgram}; }
inline Handle<cl_kernel> own(cl_kernel raw) { return {raw, clReleaseKernel}; }
inline Handle<cl_event> own(cl_event raw) { return {raw, clReleaseEvent}; }

/// Calls a `clCreate...` function, which takes `arguments` and then a status pointer.
template <class Function, class... Arguments>
auto create(std::string_view action, Function function, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  auto raw = function(arguments..., &status);
  check(status, action);
  return own(raw);
}

/// Calls a `clGet...Info` function, which takes `arguments` and then the three that receive the value.
template <class Value, class Function, class... Arguments>
Value query(Function function, Arguments... arguments) {
  constexpr std::string_view action = "answer a query";
  Value value{};
  if constexpr (requires { value.resize(0); }) {
    std::size_t bytes = 0;
    check(function(arguments..., 0, nullptr, &bytes), action);
    value.resize(bytes / sizeof(typename Value::value_type));
    if (!value.empty()) check(function(arguments..., bytes, value.data(), nullptr), action);
    if constexpr (std::is_same_v<Value, std::string>) value.resize(std::string_view(value.c_str()).size());
  } else {
    check(function(arguments..., sizeof value, &value, nullptr), action);
  }
  return value;
}

/// `CL_QUEUED` down to `CL_COMPLETE`, or a negative code if the command failed.
inline cl_int statusOf(const Handle<cl_event>& event) {
  cl_int status = CL_QUEUED;
  const cl_int code = clGetEventInfo(event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
  return code == CL_SUCCESS ? status : code;
}

}  // namespace pagecl::opencl
