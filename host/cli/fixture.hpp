// Fixtures: calls and the replies that they should get, as JSON. protocol/PROTOCOL.md gives the format.
#pragma once

#include <functional>
#include <string>

#include "supervisor/client.hpp"

namespace pagecl::cli {

/// Returns the steps. Throws `std::invalid_argument` with the cause.
nlohmann::json parseFixture(const std::string& text);

/// Sends each step, and shows `onReply` its reply. Throws `std::runtime_error`, with a message that starts with
/// "step N", at the first that does not go as expected.
void runFixture(const nlohmann::json& steps, supervisor::Client& client,
                const std::function<void(const supervisor::Reply&)>& onReply = {});

}  // namespace pagecl::cli
