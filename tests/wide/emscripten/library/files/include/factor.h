#pragma once
#include "detail/one.h"
#define FACTOR ONE
