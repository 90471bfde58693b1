// The payload of an age file: a nonce, then chunks of 64 KiB, each sealed with its index and a mark on the
// last.
#pragma once

#include "base/compiler.hpp"
#include "lanewise/age.hpp"

namespace lanewise::age {

inline constexpr size_t chunk_bytes = 65536;

Summary seal_payload(Sink& out, Source& in, const FileKey& file_key, const Options& options);
Summary open_payload(Sink& out, Source& in, const FileKey& file_key, const Options& options);

/// Nothing if no plaintext gives a payload of that size.
[[nodiscard]] std::optional<uint64_t> plaintext_size(uint64_t payload_bytes);

}  // namespace lanewise::age
