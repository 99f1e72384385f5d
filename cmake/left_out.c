// Stand-ins for parts of the static libraries that are linked but never run, which keeps the static binaries under
// 8 MB. Each group replaces whole members of an archive. If a library changes so that a member is needed after all, the
// link fails with a duplicate symbol. The relinking kit does without this file, so it suits any build of a library.
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

static void leftOut(const char* name) {
  fprintf(stderr, "npu-doctor: %s was left out of the static build\n", name);
  abort();
}

#define LEFT_OUT(name) \
  void name(void) { leftOut(#name); }

// Bundles are written at zstd's default level, which uses the "double fast" search alone, and with no dictionary.
#define ZSTD_SEARCH(name)                              \
  LEFT_OUT(ZSTD_compressBlock_##name)                  \
  LEFT_OUT(ZSTD_compressBlock_##name##_dictMatchState) \
  LEFT_OUT(ZSTD_compressBlock_##name##_extDict)
#define ZSTD_LAZY_SEARCH(name)                              \
  ZSTD_SEARCH(name)                                         \
  LEFT_OUT(ZSTD_compressBlock_##name##_row)                 \
  LEFT_OUT(ZSTD_compressBlock_##name##_dictMatchState_row)  \
  LEFT_OUT(ZSTD_compressBlock_##name##_extDict_row)         \
  LEFT_OUT(ZSTD_compressBlock_##name##_dedicatedDictSearch) \
  LEFT_OUT(ZSTD_compressBlock_##name##_dedicatedDictSearch_row)
ZSTD_SEARCH(fast)
ZSTD_LAZY_SEARCH(greedy)
ZSTD_LAZY_SEARCH(lazy)
ZSTD_LAZY_SEARCH(lazy2)
ZSTD_SEARCH(btlazy2)
ZSTD_SEARCH(btopt)
ZSTD_SEARCH(btultra)
LEFT_OUT(ZSTD_compressBlock_btultra2)
LEFT_OUT(ZSTD_dedicatedDictSearch_lazy_loadDictionary)
LEFT_OUT(ZSTD_fillHashTable)
LEFT_OUT(ZSTD_insertAndFindFirstIndex)
LEFT_OUT(ZSTD_row_update)
LEFT_OUT(ZSTD_updateTree)

// No file in a format from before zstd 0.8 is recognised. A damaged one can still hold such a frame, so these return
// zstd's generic error, or no context.
#define ZSTD_ERROR ((size_t)-1)
#define ZSTD_OLD_FORMAT(version)                                                               \
  void* ZSTD##version##_createDCtx(void) { return NULL; }                                      \
  void* ZBUFF##version##_createDCtx(void) { return NULL; }                                     \
  size_t ZSTD##version##_freeDCtx(void) { return 0; }                                          \
  size_t ZBUFF##version##_freeDCtx(void) { return 0; }                                         \
  size_t ZSTD##version##_getFrameParams(void) { return ZSTD_ERROR; }                           \
  size_t ZSTD##version##_decompress_usingDict(void) { return ZSTD_ERROR; }                     \
  size_t ZBUFF##version##_decompressInitDictionary(void) { return ZSTD_ERROR; }                \
  size_t ZBUFF##version##_decompressContinue(void) { return ZSTD_ERROR; }                      \
  void ZSTD##version##_findFrameSizeInfoLegacy(const void* frame, size_t size, size_t* packed, \
                                               unsigned long long* expanded) {                 \
    (void)frame, (void)size;                                                                   \
    *packed = ZSTD_ERROR;                                                                      \
    *expanded = -2ULL;                                                                         \
  }
ZSTD_OLD_FORMAT(v05)
ZSTD_OLD_FORMAT(v06)
ZSTD_OLD_FORMAT(v07)

// LZ4 and bzip2 are only read.
LEFT_OUT(LZ4_compress_HC)
LEFT_OUT(BZ2_compressBlock)

// libarchive decrypts only once it has a passphrase, and takes digests only for formats that are not read.
#define NETTLE_CIPHER(name)                 \
  LEFT_OUT(nettle_##name##_set_encrypt_key) \
  LEFT_OUT(nettle_##name##_encrypt)
#define NETTLE_DIGEST(name)        \
  LEFT_OUT(nettle_##name##_init)   \
  LEFT_OUT(nettle_##name##_update) \
  LEFT_OUT(nettle_##name##_digest)
NETTLE_CIPHER(aes128)
NETTLE_CIPHER(aes192)
NETTLE_CIPHER(aes256)
NETTLE_DIGEST(md5)
NETTLE_DIGEST(ripemd160)
NETTLE_DIGEST(sha1)
NETTLE_DIGEST(sha256)
NETTLE_DIGEST(sha384)
NETTLE_DIGEST(sha512)
LEFT_OUT(nettle_hmac_sha1_set_key)
LEFT_OUT(nettle_hmac_sha1_update)
LEFT_OUT(nettle_hmac_sha1_digest)
LEFT_OUT(nettle_pbkdf2_hmac_sha1)

// libext2fs needs Unicode's tables only to hash a name, and folders are listed here, never searched by hash.
const void* ext2fs_load_nls_table(void) { return NULL; }

// File systems are opened read-only. Closing one calls the first of these without one, to free a buffer.
long ext2fs_zero_blocks2(const void* files) {
  if (files != NULL) leftOut(__func__);
  return 0;
}
LEFT_OUT(ext2fs_link)
LEFT_OUT(ext2fs_sha512)

// libblkid is only given images to probe, so its cache of this machine's disks is never used.
LEFT_OUT(blkid_probe_all)
LEFT_OUT(blkid_probe_all_new)
LEFT_OUT(blkid_read_cache)
LEFT_OUT(blkid_verify)

// No host name is ever looked up.
LEFT_OUT(__nss_dns_functions)

// The message about an uncaught exception then names its type as the compiler spells it.
char* __cxa_demangle(const char* name, char* buffer, size_t* size, int* status) {
  (void)name, (void)buffer, (void)size;
  if (status != NULL) *status = -2;
  return NULL;
}
