// A library that the mock driver finds only through its RUNPATH.
extern "C" int mockHelper() { return 1; }
