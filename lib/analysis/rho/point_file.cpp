#include "analysis/rho/point_file.hpp"

#include <cstring>

#include "io/input_file.hpp"

namespace lanewise::rho {
namespace {

constexpr std::string_view magic = "lw-rho1\n";
constexpr size_t head_words = 6;
constexpr size_t check_words = 2;
constexpr size_t max_block_bytes = 8 * (head_words + max_payload_words + check_words);

/// Shows the next bytes of a source: all that are left, or enough for any block and the next one's magic.
class Window {
public:
    explicit Window(Source& in) : in_(in), buffer_(2 * max_block_bytes) {}

    [[nodiscard]] ByteView ahead() {
        if (!ended_ && view_.size() < max_block_bytes + magic.size()) {
            std::ranges::copy(view_, buffer_.begin());
            const size_t size = view_.size() + io::read_fully(in_, ByteSpan(buffer_).subspan(view_.size()));
            ended_ = size < buffer_.size();
            view_ = ByteView(buffer_).first(size);
        }
        return view_;
    }

    void skip(size_t size) { view_ = view_.subspan(size); }

private:
    Source& in_;
    Bytes buffer_;
    ByteView view_;
    bool ended_ = false;
};

bool begins_like_a_block(ByteView bytes) {
    return std::memcmp(bytes.data(), magic.data(), lesser(bytes.size(), magic.size())) == 0;
}

/// Copies the block that these bytes begin with, if they do.
bool read_block(ByteView bytes, std::vector<uint64_t>& words) {
    if (bytes.size() < 8 * head_words || !begins_like_a_block(bytes)) {
        return false;
    }
    const size_t size = head_words + load<uint32_t>(&bytes[12]);
    if (8 * (size + check_words) > lesser(bytes.size(), max_block_bytes)) {
        return false;
    }
    words.resize(size);
    std::memcpy(words.data(), bytes.data(), 8 * size);
    return digest_of(words) == load<Digest>(&bytes[8 * size]);
}

/// A block that is torn near its end may be made whole, by chance, by the first bytes of one that was joined
/// to it. Those bytes then belong to both.
size_t bytes_shared_with_next(ByteView bytes, size_t block_bytes) {
    for (size_t shared = 1; shared < magic.size(); ++shared) {
        if (as_text(bytes.subspan(block_bytes - shared)).starts_with(magic)) {
            return shared;
        }
    }
    return 0;
}

}  // namespace

void write_block(Sink& out, BlockKind kind, const Subject& subject, const Writer& payload) {
    Writer block;
    block << load<uint64_t>(magic.data()) << (static_cast<uint64_t>(kind) | payload.words.size() << 32);
    block << subject.instance << subject.search << payload.words;
    block << digest_of(block.words);
    out.write({reinterpret_cast<const uint8_t*>(block.words.data()), 8 * block.words.size()});
}

void write_points(Sink& out, const Subject& subject, const Plan& plan, Haul haul) {
    std::span<const Record> rest = haul.records;
    for (; rest.size() > block_records; rest = rest.subspan(block_records)) {
        const auto length = static_cast<uint64_t>(uint128_t{haul.length} * block_records / rest.size());
        write_points(out, subject, plan, {0, length, {rest.begin(), rest.begin() + block_records}});
        haul.length -= length;
    }
    write_block(out, BlockKind::points, subject,
                Writer() << plan << Haul{haul.steps, haul.length, {rest.begin(), rest.end()}});
}

Scan scan_blocks(Source& in, const std::function<void(Block)>& visit) {
    Scan scan;
    Window window(in);
    std::vector<uint64_t> words;
    bool follows_a_block = true;
    for (ByteView bytes = window.ahead(); !bytes.empty(); bytes = window.ahead()) {
        if (read_block(bytes, words)) {
            visit({static_cast<BlockKind>(words[1]),
                   {{words[2], words[3]}, {words[4], words[5]}},
                   Reader(std::span(words).subspan(head_words))});
            const size_t size = 8 * (words.size() + check_words);
            const size_t shared = bytes_shared_with_next(bytes, size);
            window.skip(size - shared);
            ++scan.blocks;
            scan.torn_bytes = 0;
            follows_a_block = shared == 0;  // Or cutting a torn end off would cut into this block.
            continue;
        }
        const auto size =
            static_cast<size_t>(std::find(bytes.begin() + 1, bytes.end(), magic[0]) - bytes.begin());
        if (scan.torn_bytes != 0 || (follows_a_block && begins_like_a_block(bytes))) {
            scan.torn_bytes += size;
        }
        scan.damaged_bytes += size;
        follows_a_block = false;
        window.skip(size);
    }
    return scan;
}

Scan scan_file(const std::string& path, const std::function<void(Block)>& visit) {
    io::InputFile file(path);
    if (!file.size() || path == "-") {
        fail(Fault::bad_input, "{}: points must be in a regular file, which can be read again", file.name());
    }
    return scan_blocks(file, [&](Block block) { located(path, [&] { visit(block); }); });
}

}  // namespace lanewise::rho
