#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

/// Holds for the inputs that rapidcheck makes up. A failure prints the smallest input, and the seed that repeats it.
#define EXPECT_ALWAYS(...) EXPECT_TRUE(rc::check(__VA_ARGS__))
