// jemalloc reads its settings from this name. Each connection has a thread, and with the default
// caches 500 spectators would hold 150 MiB that they do not use.
extern "C" {
const char* malloc_conf =
    "narenas:2,tcache_max:1024,tcache_nslots_small_max:16,dirty_decay_ms:1000";
}
