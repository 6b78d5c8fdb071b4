/* Linked into each sanitizer build, as C or as C++. */
#include <stdlib.h>

/* A probe run checks that the sanitizers can start. They do so before this, so it may end here. */
__attribute__((constructor(101))) static void end_a_probe(void) {
    if (getenv("GRIDPROOF_PROBE")) _Exit(0);
}

#ifdef __cplusplus
/* The library's other forms call the plain ones, which a program may replace. The sanitizer's do
 * not, and would free what the program's own allocator handed out. */
__attribute__((weak)) void operator delete(void *block, size_t) noexcept { operator delete(block); }
__attribute__((weak)) void operator delete[](void *block, size_t) noexcept { operator delete[](block); }
#endif
