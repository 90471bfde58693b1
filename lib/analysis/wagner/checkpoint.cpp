#include "analysis/wagner/checkpoint.hpp"

#include <algorithm>

#include "base/append.hpp"
#include "base/fail.hpp"

namespace lanewise::wagner {
namespace {

constexpr std::string_view magic = "lw-wagner/1\n";

void require(bool holds) {
    if (!holds) {
        fail(Fault::bad_input, "it is damaged or cut short");
    }
}

}  // namespace

Bytes Checkpoint::bytes() const {
    auto all = concatenate<Bytes>({as_bytes(magic), subject});
    const auto put = [&](std::initializer_list<uint64_t> words) {
        for (const uint64_t word : words) {
            append(all, bytes_of_word(word));
        }
    };
    put({plan.ranks, plan.batches, run, has_dropped ? 1U : 0U, plan.depth()});
    for (const Cut& cut : plan.cuts) {
        put({cut.zero_bits, cut.part_bits, cut.capacity});
    }
    put({hints.size()});
    append(all, hints);
    for (const auto& [node, saved] : lists) {
        put({node.level, node.index, saved.batches, saved.tallies.size()});
        append(all, {reinterpret_cast<const uint8_t*>(saved.tallies.data()),
                     sizeof(Tally) * saved.tallies.size()});
    }
    append(all, Digest().add(all).finish());
    return all;
}

Checkpoint Checkpoint::parse(ByteView bytes) {
    if (!as_text(bytes).starts_with(magic)) {
        fail(Fault::bad_input, "it is no checkpoint of this version");
    }
    require(bytes.size() >= magic.size() + sizeof(Digest::Value));
    ByteView rest = bytes.first(bytes.size() - sizeof(Digest::Value));
    require(std::ranges::equal(Digest().add(rest).finish(), bytes.last(sizeof(Digest::Value))));
    const auto take = [&](uint64_t size) {
        require(size <= rest.size());
        return std::exchange(rest, rest.subspan(size)).first(size);
    };
    const auto word = [&](uint64_t least, uint64_t most) {
        const auto value = load<uint64_t>(take(8).data());
        require(value >= least && value <= most);
        return value;
    };
    take(magic.size());
    Checkpoint c;
    c.subject = load<Digest::Value>(take(sizeof(Digest::Value)).data());
    c.plan.is_on_disk = true;
    c.plan.ranks = word(1, INT32_MAX);
    c.plan.batches = word(1, 1024);
    c.run = word(0, UINT64_MAX);
    c.has_dropped = word(0, 1) == 1;
    c.plan.cuts.resize(word(1, most_depth));
    for (Cut& cut : c.plan.cuts) {
        cut = {word(0, 65536), word(0, most_part_bits), word(1, INT32_MAX)};
    }
    append(c.hints, take(word(0, rest.size())));
    while (!rest.empty()) {
        Saved& saved = c.lists[{word(0, c.plan.depth() - 1), word(0, pow2(most_depth))}];
        saved.batches = word(1, c.plan.batches);
        saved.tallies.resize(word(1, rest.size() / sizeof(Tally)));
        std::ranges::generate(saved.tallies, [&] { return load<Tally>(take(sizeof(Tally)).data()); });
    }
    return c;
}

void Checkpoint::check(const Traits& traits) const {
    require(traits.lengths.size() == pow2(plan.depth()));
    for (size_t j = 0; j < plan.depth(); ++j) {
        const Cut& cut = plan.cuts[j];
        const bool is_top = j + 1 == plan.depth();
        const size_t next = is_top ? traits.bits : plan.cuts[j + 1].zero_bits;
        require(cut.zero_bits + cut.part_bits <= next && (is_top || next - cut.zero_bits <= most_key_bits));
    }
    const Cut& leaves = plan.cuts[0];
    require(leaves.zero_bits + (traits.is_generated() ? leaves.part_bits : 0) <= traits.generated_bits);
    require(hints.empty() || (traits.is_generated() && 8 * hints.size() == hint_bits << plan.depth()));
    const Levels all = levels(traits);
    for (const auto& [node, saved] : lists) {
        const Level& level = all[node.level];
        require(node.index < pow2(plan.depth() - node.level) && level.form != Form::generated &&
                saved.tallies.size() == level.parts());
    }
}

Levels Checkpoint::levels(const Traits& traits) const {
    if (!hints.empty()) {
        return lay_out(traits, shortened(plan.cuts), Phase::last);
    }
    return lay_out(traits, plan.cuts, traits.is_generated() ? Phase::first : Phase::last);
}

}  // namespace lanewise::wagner
