// The verb that checks the proofs of work of block headers.
#include <algorithm>

#include "crypto/sha2/sha256.hpp"
#include "io/hex.hpp"
#include "io/input_file.hpp"
#include "io/text.hpp"
#include "io/text_stream.hpp"
#include "support/failures.hpp"
#include "support/json.hpp"
#include "support/key_guard.hpp"
#include "support/output.hpp"
#include "wagner/options.hpp"

namespace lanewise::cli {
namespace {

/// Up to the end of the nonce.
constexpr size_t input_bytes = 140;

struct Verdict {
    std::string_view status;
    std::string hash;
    std::string reason;
};

/// A length as Bitcoin writes it.
Bytes compact_size(size_t size) {
    const size_t bytes = size < 0xfd ? 0 : size <= 0xffff ? 2 : 4;
    Bytes out = {static_cast<uint8_t>(bytes == 0 ? size : 0xfc + bytes / 2)};
    for (size_t i = 0; i < bytes; ++i) {
        out.push_back(static_cast<uint8_t>(size >> 8 * i));
    }
    return out;
}

/// As explorers show it.
std::string block_hash(ByteView header) {
    std::array<uint8_t, 32> hash = sha2::sha256(sha2::sha256(header));
    std::ranges::reverse(hash);
    return io::to_hex(hash);
}

Verdict judge(const equihash::Parameters& parameters, std::string_view line) {
    const Bytes length = compact_size(parameters.encoded_bytes());
    const size_t start = input_bytes + length.size();
    const size_t digits = 2 * (start + parameters.encoded_bytes());
    const std::string_view hex = io::without_hex_prefix(line);
    if (const size_t at = hex.find_first_not_of("0123456789abcdefABCDEF"); at != std::string_view::npos) {
        return {"malformed", "",
                fmt::format("character {} is no hex digit", at + 1 + line.size() - hex.size())};
    }
    if (hex.size() != digits) {
        return {"malformed", "",
                fmt::format("a header for ({}, {}) has {} hex digits, not {}", parameters.n(), parameters.k(),
                            digits, hex.size())};
    }
    const SecretBytes bytes = *io::from_hex(hex);
    const ByteView header = bytes;
    if (!std::ranges::equal(header.subspan(input_bytes, length.size()), length)) {
        return {"malformed", "",
                fmt::format("the solution's length after the nonce must be {}", io::to_hex(length))};
    }
    const std::optional<std::string> flaw = equihash::find_flaw(
        parameters, header.first(input_bytes), equihash::decode(parameters, header.subspan(start)));
    return {flaw ? "invalid" : "valid", block_hash(header), flaw.value_or("")};
}

std::string line_of(const Verdict& verdict, uint64_t number, bool is_json) {
    if (!is_json) {
        return fmt::format("{} {}{}{}\n", verdict.hash.empty() ? "-" : verdict.hash, verdict.status,
                           verdict.reason.empty() ? "" : ": ", verdict.reason);
    }
    nlohmann::ordered_json object = {
        {"format", "lanewise-equihash-check/1"}, {"line", number}, {"status", verdict.status}};
    if (!verdict.hash.empty()) {
        object["hash"] = verdict.hash;
    }
    if (!verdict.reason.empty()) {
        object["reason"] = verdict.reason;
    }
    return to_line(object);
}

}  // namespace

void run_equihash_verify(const WagnerOptions& options) {
    const equihash::Parameters parameters = options.parameters();
    refuse_overwriting(options.output, {&options.file, 1}, "the input");
    refuse_replacing_secret_key(options.output, options.force);
    io::InputFile in(options.file);
    io::OutputFile out(options.output);
    io::PlainText text(in);
    io::TextBlocks blocks(text,
                          {.shares = 1, .least = 1, .most = size_t{1} << 16, .longest = size_t{1} << 20});
    Failures failures;
    bool is_empty = true;
    while (const std::optional<io::TextBlock> block = located(in.name(), [&] { return blocks.next(); })) {
        for (io::Lines lines(as_bytes(block->text)); lines.next();) {
            const std::string_view line = io::trim(lines.content());
            if (line.empty()) {
                continue;
            }
            is_empty = false;
            const uint64_t number = block->first_line + lines.number() - 1;
            const Verdict verdict = judge(parameters, line);
            out.write(as_bytes(line_of(verdict, number, options.json)));
            if (!verdict.reason.empty()) {
                failures.note(number, verdict.hash.empty() ? Fault::bad_input : Fault::rejected,
                              verdict.reason);
            }
        }
    }
    if (is_empty) {
        fail(Fault::bad_input, "{}: there is no header", in.name());
    }
    out.commit();
    failures.report(in.name());
}

}  // namespace lanewise::cli
