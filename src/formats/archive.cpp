#include "npu_doctor/formats/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <lzma.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <cstring>

#include "npu_doctor/base/error.h"
#include "npu_doctor/base/text.h"
#include "npu_doctor/formats/gzip.h"

namespace npu_doctor {
namespace {

constexpr size_t kExpandedLimit = size_t{256} << 20U;
constexpr size_t kBlockSize = size_t{64} << 10U;  // Small enough to stay in the cache while it is searched.

std::shared_ptr<archive> newReader() { return {archive_read_new(), archive_read_free}; }

// Filters are named one by one: "all" would start external programs for those that libarchive lacks.
std::shared_ptr<archive> newStreamReader() {
  std::shared_ptr<archive> reader = newReader();
  archive_read_support_filter_gzip(reader.get());
  archive_read_support_filter_xz(reader.get());
  archive_read_support_filter_zstd(reader.get());
  archive_read_support_filter_bzip2(reader.get());
  archive_read_support_format_raw(reader.get());
  archive_read_support_format_empty(reader.get());
  return reader;
}

/// False at the end of the data.
bool succeeded(archive* reader, int status) {
  if (status >= ARCHIVE_WARN) return status != ARCHIVE_EOF;
  const char* message = archive_error_string(reader);
  if (archive_errno(reader) == ENOMEM) throw std::bad_alloc();
  if (message != nullptr && hasText(message, "requires too much memory"))
    throw LimitError("zstd --long gave it a window over the limit of 128 MiB; expand it with zstd -d --long=31");
  if (message != nullptr && hasText(message, "No progress is possible"))
    throw FormatError("it is truncated: its xz data ends too early");
  throw FormatError(message != nullptr ? message : "the archive is damaged or truncated");
}

std::string_view nextBlock(archive* reader) {
  const void* block = nullptr;
  size_t size = 0;
  la_int64_t offset = 0;
  while (size == 0) {
    if (!succeeded(reader, archive_read_data_block(reader, &block, &size, &offset))) return {};
  }
  return {static_cast<const char*>(block), size};
}

template <class Next>
std::string collect(Next next) {
  std::string bytes;
  for (std::string_view block = next(); !block.empty(); block = next()) {
    if (bytes.size() + block.size() > kExpandedLimit) throw LimitError("it expands past the limit of 256 MiB");
    bytes += block;
  }
  return bytes;
}

/// libarchive offers only xz's levels, of which the good ones take more memory than a small board has to spare.
std::string asXz(std::string_view bytes) {
  lzma_options_lzma options;
  lzma_lzma_preset(&options, LZMA_PRESET_DEFAULT);
  options.dict_size = 1U << 20U;
  std::array<lzma_filter, 2> filters = {{{LZMA_FILTER_LZMA2, &options}, {LZMA_VLI_UNKNOWN, nullptr}}};
  std::string packed(lzma_stream_buffer_bound(bytes.size()), '\0');
  size_t size = 0;
  if (lzma_stream_buffer_encode(filters.data(), LZMA_CHECK_CRC64, nullptr,
                                reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(),
                                reinterpret_cast<uint8_t*>(packed.data()), &size, packed.size()) != LZMA_OK)
    throw std::bad_alloc();
  packed.resize(size);
  return packed;
}

std::string written(const std::map<std::string, std::string>& files, const std::function<void(archive*)>& configure) {
  std::string bytes;
  const std::shared_ptr<archive> writer(archive_write_new(), archive_write_free);
  configure(writer.get());
  archive_write_set_bytes_in_last_block(writer.get(), 1);
  const auto write = [](archive* /*writer*/, void* to, const void* block, size_t size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(block), size);
    return static_cast<la_ssize_t>(size);
  };
  succeeded(writer.get(), archive_write_open(writer.get(), &bytes, nullptr, write, nullptr));
  for (const auto& [path, content] : files) {
    const std::shared_ptr<archive_entry> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), path.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644U);
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(content.size()));
    succeeded(writer.get(), archive_write_header(writer.get(), entry.get()));
    archive_write_data(writer.get(), content.data(), content.size());
  }
  succeeded(writer.get(), archive_write_close(writer.get()));
  return bytes;
}

}  // namespace

Decompressor::Decompressor(std::string_view bytes) : reader_(newStreamReader()) {
  begin([bytes]() mutable {
    const std::string_view block = bytes.substr(0, kExpandedLimit);
    bytes.remove_prefix(block.size());
    return block;
  });
}

Decompressor::Decompressor(int descriptor) : reader_(newStreamReader()) {
  archive_read_support_format_zip_streamable(reader_.get());
  begin([descriptor, buffer = std::string(kBlockSize, '\0')]() mutable {
    const ssize_t length = read(descriptor, buffer.data(), buffer.size());
    if (length < 0) throw FormatError(std::strerror(errno));
    return std::string_view(buffer.data(), length);
  });
}

Decompressor::Decompressor(std::function<std::string_view()> input) : reader_(newStreamReader()) {
  begin(std::move(input));
}

void Decompressor::begin(std::function<std::string_view()> input) {
  input_ = std::make_unique<std::function<std::string_view()>>(withGzipExpanded(std::move(input)));
  const auto read = [](archive* reader, void* source, const void** data) -> la_ssize_t {
    try {
      const std::string_view block = (*static_cast<std::function<std::string_view()>*>(source))();
      *data = block.data();
      return static_cast<la_ssize_t>(block.size());
    } catch (const FormatError& error) {
      archive_set_error(reader, EIO, "%s", error.what());
      return ARCHIVE_FATAL;
    }
  };
  ended_ = !succeeded(reader_.get(), archive_read_open(reader_.get(), input_.get(), nullptr, read, nullptr)) ||
           !openNextFile();
}

bool Decompressor::openNextFile() {
  for (archive_entry* entry = nullptr; succeeded(reader_.get(), archive_read_next_header(reader_.get(), &entry));) {
    const char* path = archive_entry_pathname(entry);
    if (archive_entry_filetype(entry) == AE_IFREG && (path == nullptr || !isMacMetadata(path))) return true;
  }
  return false;
}

std::string_view Decompressor::next() {
  const std::string_view block = ended_ ? std::string_view() : nextBlock(reader_.get());
  if (ended_ || !block.empty()) return block;
  ended_ = !openNextFile();
  return ended_ ? "" : "\n";
}

std::string decompress(std::string_view bytes) {
  Decompressor stream(bytes);
  return collect([&] { return stream.next(); });
}

std::string writeArchive(const std::map<std::string, std::string>& files, const std::string& name) {
  const bool gzip = globMatches("*.gz|*.tgz", name);
  const bool zstd = name.ends_with(".zst");
  const std::string bytes = written(files, [&](archive* writer) {
    archive_write_set_format_gnutar(writer);
    if (zstd) archive_write_add_filter_zstd(writer);
    if (!gzip) return;
    archive_write_add_filter_gzip(writer);
    archive_write_set_filter_option(writer, "gzip", "timestamp", nullptr);
  });
  return gzip || zstd ? bytes : asXz(bytes);
}

std::string toBase64(std::string_view bytes) {
  const Strings framed = lines(written({{"-", std::string(bytes)}}, [](archive* writer) {
    archive_write_set_format_raw(writer);
    archive_write_add_filter_b64encode(writer);
  }));
  return join({framed.begin() + 1, framed.end() - 1}, "");
}

std::string fromBase64(std::string_view text) {
  constexpr size_t kLine = 76;
  std::string framed = "begin-base64 644 -\n";
  for (size_t at = 0; at < text.size(); at += kLine) framed.append(text.substr(at, kLine)).append("\n");
  framed += "====\n";
  const std::shared_ptr<archive> reader = newReader();
  archive_read_support_filter_uu(reader.get());
  archive_read_support_format_raw(reader.get());
  archive_entry* entry = nullptr;
  succeeded(reader.get(), archive_read_open_memory(reader.get(), framed.data(), framed.size()));
  succeeded(reader.get(), archive_read_next_header(reader.get(), &entry));
  return collect([&] { return nextBlock(reader.get()); });
}

uint32_t crc32Of(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::optional<std::string> readZipMember(std::string_view zip, std::string_view name) {
  const std::shared_ptr<archive> reader = newReader();
  archive_read_support_format_zip_seekable(reader.get());
  if (archive_read_open_memory(reader.get(), zip.data(), zip.size()) != ARCHIVE_OK) {
    throw FormatError("the ZIP archive is truncated: its directory is missing");
  }
  archive_entry* entry = nullptr;
  while (succeeded(reader.get(), archive_read_next_header(reader.get(), &entry))) {
    const char* path = archive_entry_pathname(entry);
    if (path != nullptr && name == path) return collect([&] { return nextBlock(reader.get()); });
  }
  return std::nullopt;
}

}  // namespace npu_doctor
