// The passes turn images and samplers into pointers, which OpenCL C cannot do. `images.cl` declares these functions
// with the types that it has.
void* __pagecl_unwrap(void* handle) { return handle; }

// clang calls this for a sampler that the source defines.
void* __translate_sampler_initializer(uint word) { return (void*)word; }
