#include "analysis/xl/wiedemann.hpp"

#include <algorithm>

#include "analysis/xl/krylov.hpp"
#include "base/append.hpp"
#include "base/fail.hpp"

namespace lanewise::xl {
namespace {

/// The entry of a slice has the number of its terms, the terms, and until they are complete, its next vector.
class Sequencer {
public:
    Sequencer(const Crew& crew, const Macaulay& matrix, const System& system, const Plan& plan)
        : crew_(crew),
          controls_(crew.run.controls),
          matrix_(matrix),
          system_(system),
          plan_(plan),
          length_(plan.sequence_length(matrix.free)),
          store_(crew.is_whole ? crew.run.checkpoint : unsaved_) {
        for (size_t s = 0; s < plan.slices; ++s) {
            const Shape& shape = matrix.shape;
            keys_.push_back(key_of(system, {shape.degree, shape.seed, plan.observed, length_, s}));
            const uint64_t count = store_.count(keys_[s]);
            if (count > length_ || (count != 0 && store_.entries[keys_[s]].size() != entry_bytes(count))) {
                fail(Fault::bad_input, "slice {} has the wrong size", s);
            }
        }
    }

    /// Once it is done, all ranks have the entries of all slices.
    void complete() {
        const bool shares_rows = controls_.shares_rows && crew_.is_whole;
        Team& team = crew_.team();
        Krylov krylov(matrix_, system_, plan_.observed, shares_rows ? team : solo(), crew_.threads());
        size_t first = length_;
        for (size_t s = 0; s < plan_.slices; ++s) {
            if (controls_.only_slice.value_or(s) == s && store_.count(keys_[s]) < length_) {
                first = std::min(first, store_.count(keys_[s]));
                if (shares_rows || s % team.size() == team.rank()) {
                    slices_.push_back(resume(krylov, s));
                }
            }
        }
        std::ranges::stable_sort(slices_, {}, [](const Slice& slice) { return slice.terms.size(); });

        const auto pace = static_cast<size_t>(0.05 / plan_.term_seconds) + 1;
        const double share = controls_.only_slice ? 1 : 1 - plan_.generator_share;
        for (size_t term = first; term < length_; ++term) {
            if (term > first && (term - first) % pace == 0) {
                crew_.pulse("sequence", share * static_cast<double>(term) / static_cast<double>(length_),
                            [&] { note(false); });
            }
            const auto is_due = [&](const Slice& slice) { return slice.terms.size() == term * term_bytes(); };
            krylov.advance({slices_.begin(), std::ranges::find_if_not(slices_, is_due)});
        }
        for (Slice& slice : slices_) {
            slice.block = Matrix();
        }
        note(true);
        slices_.clear();
    }

    void require_complete() const {
        for (size_t s = 0; s < plan_.slices; ++s) {
            if (const uint64_t count = store_.count(keys_[s]); count < length_) {
                fail(Fault::bad_input, "slice {} of {} has {} of its {} terms{}", s, plan_.slices, count,
                     length_, count == 0 ? "; its file is missing" : "");
            }
        }
    }

    [[nodiscard]] Sequence sequence() {
        Sequence all = {length_, plan_.observed, {}};
        for (const Key& key : keys_) {
            const Bytes& entry = store_.entries[key];
            all.slices.emplace_back(entry.begin() + 8, entry.end());
            if (!controls_.save) {
                store_.entries.erase(key);
            }
        }
        return all;
    }

    [[nodiscard]] const std::vector<Key>& keys() const { return keys_; }

private:
    [[nodiscard]] size_t term_bytes() const { return plan_.observed * strip; }

    [[nodiscard]] size_t entry_bytes(size_t count) const {
        return 8 + count * term_bytes() + (count < length_ ? matrix_.free * strip : 0);
    }

    [[nodiscard]] Slice resume(const Krylov& krylov, size_t index) const {
        Slice slice = krylov.start(index);
        slice.terms.reserve(length_ * term_bytes());
        if (const uint64_t count = store_.count(keys_[index]); count != 0) {
            const ByteView entry = ByteView(store_.entries[keys_[index]]).subspan(8);
            append(slice.terms, entry.first(count * term_bytes()));
            std::ranges::copy(entry.subspan(slice.terms.size()), slice.block[0]);
        }
        return slice;
    }

    void note(bool for_all) {
        Checkpoint ours;
        for (const Slice& slice : slices_) {
            const size_t count = slice.terms.size() / term_bytes();
            Bytes& entry = ours.set_count(keys_[slice.index], count);
            entry.reserve(entry_bytes(count));
            append(entry, slice.terms);
            append(entry, ByteView(slice.block[0], entry_bytes(count) - entry.size()));
        }
        Team& team = crew_.team();
        if (team.size() > 1 && !controls_.shares_rows) {
            for (const Bytes& theirs : for_all ? team.gather(ours.bytes()) : team.collect(ours.bytes())) {
                store_.merge(theirs.empty() ? Checkpoint() : Checkpoint::parse(theirs));
            }
        }
        store_.merge(std::move(ours));
    }

    const Crew& crew_;
    const Controls& controls_;
    const Macaulay& matrix_;
    const System& system_;
    const Plan& plan_;
    size_t length_;
    Checkpoint unsaved_;
    Checkpoint& store_;
    std::vector<Key> keys_;
    std::vector<Slice> slices_;  ///< Those that this rank works on, the shortest first.
};

}  // namespace

Relations wiedemann_relations(const Crew& crew, const Macaulay& matrix, const System& system,
                              const Plan& plan) {
    const Controls& controls = crew.run.controls;
    Sequencer sequencer(crew, matrix, system, plan);
    if (crew.is_whole && std::exchange(crew.run.awaits_slices, false)) {
        sequencer.require_complete();
    }
    sequencer.complete();
    if (controls.only_slice) {
        throw Interruption::slice_done;
    }
    const auto length = static_cast<double>(plan.sequence_length(matrix.free));
    const Field& field = *system.field;
    const Kernel kernel = find_kernel(
        field, sequencer.sequence(), plan.generator, crew.team(), crew.threads(), [&](size_t steps) {
            // Coppersmith's steps grow shorter.
            const double left =
                std::pow(1 - static_cast<double>(steps) / length, plan.generator == Generator::thome ? 1 : 2);
            crew.pulse("generator", 1 - plan.generator_share * left);
        });
    Matrix seen = kernel.vectors.part(0, kernel.vectors.rows(), 0, system.variables + 1);
    return {null_space(field, echelon_form(field, std::move(seen))), kernel.reach == matrix.free,
            sequencer.keys()};
}

}  // namespace lanewise::xl
