#ifndef ONE
#define ONE 1
#include "../factor.h"
#endif
