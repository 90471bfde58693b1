#include "analysis/wagner/plan.hpp"

namespace lanewise::wagner {

Levels lay_out(const Traits& traits, const std::vector<Cut>& cuts, Phase phase) {
    Levels levels;
    for (size_t j = 0; j < cuts.size(); ++j) {
        Level level = {cuts[j]};
        level.value_bits = traits.bits - level.known_bits();
        level.key_bits = (j + 1 < cuts.size() ? cuts[j + 1].zero_bits : traits.bits) - level.known_bits();
        level.tag_bytes = phase == Phase::first && j > 0 ? (hint_bits << j) / 8 : traits.position_bytes << j;
        level.stored_bytes = level.record_bytes();
        levels.push_back(level);
    }
    if (traits.is_generated()) {
        levels[0].form = Form::generated;
        levels[0].stored_bytes = 0;
    }
    if (phase == Phase::first) {
        // Two positions are shorter than a value on level 1, and then level 0 need only tell the part.
        levels[0].value_bits = levels[0].key_bits + levels[1].part_bits;
        levels[1].form = Form::positions;
        levels[1].stored_bytes = 2 * traits.position_bytes;
    }
    return levels;
}

std::vector<Cut> shortened(std::vector<Cut> cuts) {
    for (size_t j = 0; j < cuts.size(); ++j) {
        // The records are longer, so a part gets a quarter of the entries at most. Its capacity is twice its
        // share, since so few entries vary more.
        const size_t shrinkage = hint_bits << j;
        const size_t joined = j == 0 ? 0 : lesser(cuts[j].part_bits, shrinkage - 2);
        cuts[j].part_bits -= joined;
        cuts[j].capacity = (cuts[j].capacity >> (shrinkage - joined - 1)) + 64;
    }
    return cuts;
}

size_t region_bytes(const Level& level, bool is_on_disk) {
    return round_up(level.capacity * level.stored_bytes, is_on_disk ? 4096 : 1);
}

}  // namespace lanewise::wagner
