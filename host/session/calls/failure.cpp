// What the page says about failures: that it has been told of one, and that it has itself refused a call.
#include "session/generated/calls.hpp"

namespace pagecl::session::calls {
namespace {

[[noreturn]] void refuseAsThePageDid(cl_int code, const std::string& message) {
  throw Error(code < 0 ? code : CL_INVALID_VALUE, message);
}

}  // namespace

Outcome told(State& state, const Told& call) {
  state.failures.noteTold(call.cause, state.callNumber);
  return {};
}

Outcome refuseArgument(const RefuseArgument& call) { refuseAsThePageDid(call.code, call.message); }

Plan refuseCommand(const RefuseCommand& call) { refuseAsThePageDid(call.code, call.message); }

}  // namespace pagecl::session::calls
