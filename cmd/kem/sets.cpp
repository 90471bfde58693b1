// Choosing and listing parameter sets, and making their keys.
#include <nlohmann/json.hpp>

#include "crypto/mcbits/code.hpp"
#include "kem/kem_tool.hpp"
#include "lanewise/mcbits_paper.hpp"
#include "support/console.hpp"

namespace lanewise::cli {
namespace {

using mceliece::ParameterSet;

bool is_among(std::span<const ParameterSet> sets, std::string_view name) {
    return std::ranges::count(sets, name, &ParameterSet::name) != 0;
}

std::string describe(const ParameterSet& set, bool paper, bool json) {
    const size_t last = paper ? mcbits_paper::overhead_bytes(set) : set.ciphertext_bytes();
    if (!json) {
        return fmt::format("{:19} {:2} {:5} {:4} {:11} {:11} {:11}\n", set.name, set.code.m, set.code.n,
                           set.code.t, set.public_key_bytes(), set.secret_key_bytes(), last);
    }
    nlohmann::ordered_json object = {
        {"format", paper ? "lanewise-seal-set/1" : "lanewise-kem-set/1"},
        {"name", set.name},
        {"m", set.code.m},
        {"n", set.code.n},
        {"t", set.code.t},
        {"public_key_bytes", set.public_key_bytes()},
        {"secret_key_bytes", set.secret_key_bytes()},
        {paper ? "overhead_bytes" : "ciphertext_bytes", last},
    };
    if (!paper) {
        object["shared_secret_bytes"] = mceliece::shared_secret_bytes;
    }
    return object.dump() + '\n';
}

}  // namespace

const ParameterSet& KemTool::standard_set() const {
    if (is_among(mcbits_paper::parameter_sets(), set_name)) {
        fail(Fault::bad_input, "{} is one of the paper's research sets; use seal and open with it", set_name);
    }
    return mceliece::parameter_set(set_name);
}

const ParameterSet& KemTool::paper_set() const {
    if (is_among(mceliece::parameter_sets(), set_name)) {
        fail(Fault::bad_input, "{} is for encap and decap; to encrypt a file, use mcbits-encrypt", set_name);
    }
    if (!is_among(mcbits_paper::parameter_sets(), set_name)) {
        fail(Fault::bad_input, "unknown set '{}'; mcbits-kem sets --paper lists the paper's", set_name);
    }
    return mcbits_paper::parameter_set(set_name);
}

Kem KemTool::kem() const {
    const ParameterSet& set = standard_set();
    Kem kem = {
        .keys = KeySizes(set),
        .ciphertext_bytes = set.ciphertext_bytes(),
        .batch_size = mceliece::batch_size(),
        .has_padding = mcbits::redundancy(set.code) % 8 != 0,
        .family = {},
        .check_public_key = [&set](ByteView key) { mceliece::check_public_key(set, key); },
        .check_ciphertext = [&set](ByteView ciphertext) { mceliece::check_ciphertext(set, ciphertext); },
        .encapsulate = [&set](ByteSpan ss, ByteSpan ct,
                              ByteView key) { mceliece::encapsulate_batch(set, ss, ct, key); },
        .load_key = [&set](ByteView sk) -> Kem::Decapsulate {
            return [key = mceliece::PreparedKey(set, sk)](ByteSpan ss, ByteView ct) {
                (void)mceliece::decapsulate_batch(ss, ct, key);
            };
        },
    };
    for (const ParameterSet& other : mceliece::parameter_sets()) {
        if (!other.semi_systematic) {
            kem.family.emplace_back(other.name, other.ciphertext_bytes());
        }
    }
    return kem;
}

Sealer KemTool::sealer() const {
    const ParameterSet& set = paper_set();
    return {
        .keys = KeySizes(set),
        .overhead = mcbits_paper::overhead_bytes(set),
        .weakness = assume_broken,
        .check_public_key = [&set](ByteView key) { mceliece::check_public_key(set, key); },
        .check_secret_key =
            [&set](ByteView key) { check_size(set.name, "secret key", key.size(), set.secret_key_bytes()); },
        .seal = [&set](ByteSpan out, ByteView in, ByteView key) { mcbits_paper::seal(set, out, in, key); },
        .open = [&set](ByteSpan out, ByteView in, ByteView key) { mcbits_paper::open(set, out, in, key); },
    };
}

void KemTool::list_sets() const {
    std::string text =
        json ? ""
             : fmt::format("set                  m     n    t  public key  secret key  {:>10}\n",
                           paper ? "overhead" : "ciphertext");
    for (const ParameterSet& set : paper ? mcbits_paper::parameter_sets() : mceliece::parameter_sets()) {
        text += describe(set, paper, json);
    }
    print(text);
}

void KemTool::keygen() const {
    const bool research = set_name.starts_with("mcbits");
    const ParameterSet& set = research ? paper_set() : standard_set();
    write_key_pair(KeySizes(set), [&](ByteSpan pk, ByteSpan sk, ByteView seed) {
        mceliece::derive_keys(set, pk, sk, seed.first<mceliece::seed_bytes>());
    });
    if (research) {
        warn_research_only();
    }
}

}  // namespace lanewise::cli
