// What PageCL knows of the ssh and the srun in a machine's command.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "settings/machine.hpp"

namespace pagecl::supervisor {

using Words = std::vector<std::string>;

/// What the watcher beside srun prints on standard error, once a second.
inline constexpr std::string_view watcherLine = "pagecl-watches-srun";

struct Prepared {
  Words words;
  bool hasWatcher = false;
};

/// The user's command with three additions. ssh asks no questions, since nobody could answer them, and has time limits
/// of its own, for a queue that gives no signs of life. srun holds no bytes back. And srun gets a watcher, which ends
/// it when the link has gone: a queued srun does not read its input and sshd sends it no signal, so its job would
/// otherwise stay in the queue.
Prepared prepareCommand(const settings::Machine& machine);

/// Whether srun is named anywhere, if only in the name of a script.
bool mentionsSrun(const Words& words);

/// Whether it is `pagecl serve --stdio` with nothing ahead of it but one ssh, and so is sure to start no job.
bool isPlainCommand(const Words& words);

/// The words as a shell would take them.
std::string showCommand(const Words& words);

}  // namespace pagecl::supervisor
