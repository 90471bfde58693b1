// Files of blocks that each stand alone, so that damage costs only the blocks that it touches. ecdlp-rho(5)
// has the format.
#pragma once

#include <functional>

#include "analysis/rho/wire.hpp"
#include "lanewise/stream.hpp"

namespace lanewise::rho {

inline constexpr size_t max_payload_words = 16384;
inline constexpr size_t block_records = 4096;

enum class BlockKind : uint8_t {
    points = 1,  ///< A plan, and a haul.
    walks = 2,   ///< A plan, and saved walks.
    answer = 3,  ///< An integer.
};

/// Whose a block is.
struct Subject {
    Digest instance;
    Digest search;

    bool operator==(const Subject&) const = default;
};

struct Block {
    BlockKind kind;
    Subject subject;
    Reader payload;
};

/// With one call of the sink.
void write_block(Sink& out, BlockKind kind, const Subject& subject, const Writer& payload);

/// As many blocks as it takes, and at least one.
void write_points(Sink& out, const Subject& subject, const Plan& plan, Haul haul);

struct Scan {
    uint64_t blocks = 0;
    uint64_t damaged_bytes = 0;  ///< All that are in no whole block.
    uint64_t torn_bytes = 0;     ///< Those after the last whole block, if they begin as a block does.

    [[nodiscard]] bool is_point_file() const { return blocks != 0 || damaged_bytes == torn_bytes; }
};

/// Visits every whole block, in constant memory.
Scan scan_blocks(Source& in, const std::function<void(Block)>& visit);

/// The same for a file, which any complaint names.
Scan scan_file(const std::string& path, const std::function<void(Block)>& visit);

}  // namespace lanewise::rho
