#include "retrying_builder.hpp"

#include "driver/driver.hpp"

namespace pagecl::browser {

session::PolledBuild RetryingBuilder::start(std::shared_ptr<const opencl::Recipe> recipe, std::weak_ptr<void> wanted) {
  const auto result = std::make_shared<std::optional<opencl::Build>>();
  jobs_.push_back({std::move(recipe), std::move(wanted), result});
  if (jobs_.size() == 1) retry();
  return [result] { return *result ? &**result : nullptr; };
}

void RetryingBuilder::retry() try {
  for (; !jobs_.empty(); jobs_.pop_front()) {
    const Job& job = jobs_.front();
    *job.result = job.wanted.expired() ? session::abandonedBuild() : opencl::build(*job.recipe);
    driver::forgetAnswers();
  }
} catch (const driver::CompilerPending&) {
  // The compiler's answer leads to the next call of this function.
}

}  // namespace pagecl::browser
