#include "analysis/xl/krylov.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "analysis/xl/tasks.hpp"
#include "base/append.hpp"

namespace lanewise::xl {
namespace {

using Multiples = std::span<const Macaulay::Multiple>;

/// In rows. Gathering takes as long as a few.
size_t effort_of(size_t sum, const Macaulay::Multiple& multiple) {
    return sum + multiple.rows + 6;
}

/// Of about the same effort.
std::vector<Multiples> shares(Multiples all, size_t count) {
    const size_t total = std::accumulate(all.begin(), all.end(), size_t{0}, effort_of);
    std::vector<Multiples> parts(count);
    for (size_t i = 0, effort = 0; i < count; ++i) {
        size_t size = 0;
        for (; size < all.size() && effort * count < (i + 1) * total; ++size) {
            effort = effort_of(effort, all[size]);
        }
        parts[i] = all.first(size);
        all = all.subspan(size);
    }
    return parts;
}

/// Calls visit(block[indices[i]], i). They lie all over it.
template <class Visit>
void for_strips(Matrix& block, std::span<const uint32_t> indices, Visit visit) {
    constexpr size_t ahead = 32;
    for (size_t i = 0; i < indices.size(); ++i) {
        prefetch(block[indices[std::min(i + ahead, indices.size() - 1)]], strip);
        visit(block[indices[i]], i);
    }
}

Random random_for(const Shape& shape, uint64_t purpose) {
    std::seed_seq seeds = {shape.seed & UINT32_MAX, shape.seed >> 32, purpose};
    return Random(seeds);
}

}  // namespace

Krylov::Krylov(const Macaulay& matrix, const System& system, size_t observed, Team& team, unsigned threads)
    : matrix_(matrix),
      field_(*system.field),
      team_(team),
      threads_(threads),
      factors_(matrix.factors(system)) {
    Random random = random_for(matrix.shape, 0);
    for (size_t j = 0; j < observed; ++j) {
        const size_t low = matrix.free - system.variables - 1;
        observed_.push_back(static_cast<uint32_t>(j <= system.variables ? low + j : random() % matrix.free));
    }
    for (size_t more = 0; more < 2; ++more) {
        const size_t count = matrix.residuals / matrix.free + more;
        if (count > 0) {
            Matrix ones(1, count);
            std::fill_n(ones[0], count, 1);
            sums_[more].emplace(field_, ones);
        }
    }

    for (const Multiples stage : matrix.stages) {
        const Multiples ours = shares(stage, team.size())[team.rank()];
        // A task of fewer rows would not pay for moving them to another core.
        const size_t effort = std::accumulate(ours.begin(), ours.end(), size_t{0}, effort_of);
        const size_t count = threads == 1 ? 1 : std::clamp<size_t>(effort / 256, 1, size_t{16} * threads);
        stages_.push_back({shares(ours, count), {}, {}});
    }
    if (team.size() > 1) {
        route();
    }
}

/// A rank gets only the strips that it reads. Every rank makes B square for itself, so it reads all
/// residuals.
void Krylov::route() {
    std::vector<bool> is_read(matrix_.strips);
    std::fill_n(is_read.begin(), matrix_.free + matrix_.residuals, true);
    const auto mark = [&](uint32_t index) { is_read[index] = true; };
    for (const Multiples stage : matrix_.stages) {
        const Multiples ours = shares(stage, team_.size())[team_.rank()];
        for (const auto& [first_row, rows, first_input] : ours) {
            std::ranges::for_each(std::span(matrix_.inputs).subspan(first_input, matrix_.weight), mark);
            std::ranges::for_each(std::span(matrix_.subtrahends).subspan(first_row, rows), mark);
        }
    }
    for (size_t s = 0; s < stages_.size(); ++s) {
        Stage& stage = stages_[s];
        std::vector<ByteView> wishes;
        for (const Multiples theirs : shares(matrix_.stages[s], team_.size())) {
            const bool is_ours = wishes.size() == team_.rank();
            Indices& wanted = stage.received.emplace_back();
            for (const Macaulay::Multiple& multiple : is_ours ? Multiples() : theirs) {
                std::ranges::copy_if(std::span(matrix_.outputs).subspan(multiple.first_row, multiple.rows),
                                     std::back_inserter(wanted),
                                     [&](uint32_t index) { return is_read[index]; });
            }
            wishes.emplace_back(reinterpret_cast<const uint8_t*>(wanted.data()), 4 * wanted.size());
        }
        for (const Bytes& wish : team_.exchange(wishes)) {
            Indices& owed = stage.sent.emplace_back(wish.size() / 4);
            std::ranges::copy(wish, reinterpret_cast<uint8_t*>(owed.data()));
        }
    }
}

Slice Krylov::start(size_t index) const {
    Slice slice = {index, Matrix(matrix_.strips, strip), {}};
    Random random = random_for(matrix_.shape, 1 + index);
    for (size_t r = 0; r < matrix_.free; ++r) {
        for (size_t c = 0; c < strip; c += 4) {
            const uint64_t bits = random();
            for (size_t i = 0; i < 4; ++i) {
                slice.block[r][c + i] = static_cast<uint8_t>((bits >> 16 * i & 0xffff) * field_.order >> 16);
            }
        }
    }
    return slice;
}

void Krylov::advance(std::span<Slice> slices) {
    for (Slice& slice : slices) {
        for (const uint32_t row : observed_) {
            append(slice.terms, ByteView(slice.block[row], strip));
        }
    }
    if (team_.size() == 1) {
        for (Slice& slice : slices) {
            std::ranges::for_each(stages_, [&](const Stage& stage) { run(stage, slice); });
            fold(slice);
        }
        return;
    }
    // One slice travels while another is worked on.
    for (const Stage& stage : stages_) {
        for (size_t i = 0; i < slices.size(); ++i) {
            receive(i % Team::channels);
            run(stage, slices[i]);
            send(i % Team::channels, stage, slices[i]);
        }
    }
    for (size_t i = 0; i < slices.size(); ++i) {
        receive(i % Team::channels);
        fold(slices[i]);
    }
}

void Krylov::run(const Stage& stage, Slice& slice) const {
    run_tasks(threads_, stage.tasks.size(),
              [&](size_t t) { matrix_.multiply(factors_, stage.tasks[t], slice.block[0]); });
}

/// Sums the residuals into the next vector.
void Krylov::fold(Slice& slice) const {
    const size_t free = matrix_.free;
    const auto add = [&](const std::optional<Factors>& sum, size_t first, size_t end) {
        if (first >= end) {
            return;
        }
        const size_t width = (end - first) * strip;
        if (sum) {
            sum->multiply({{slice.block[first]}, {slice.block[free + first], free * strip}, width});
        } else {
            std::fill_n(slice.block[first], width, 0);
        }
    };
    run_tasks(threads_, threads_, [&](size_t t) {
        const size_t first = free * t / threads_;
        const size_t end = free * (t + 1) / threads_;
        const size_t longer = matrix_.residuals % free;
        add(sums_[1], first, std::min(end, longer));
        add(sums_[0], std::max(first, longer), end);
    });
}

void Krylov::send(size_t channel, const Stage& stage, Slice& slice) {
    Channel& c = channels_[channel];
    c.stage = &stage;
    c.slice = &slice;
    c.out.resize(team_.size());
    c.in.resize(team_.size());
    for (size_t rank = 0; rank < team_.size(); ++rank) {
        c.in[rank].resize(strip * stage.received[rank].size());
        c.out[rank].resize(strip * stage.sent[rank].size());
        for_strips(slice.block, stage.sent[rank], [out = c.out[rank].data()](const uint8_t* row, size_t i) {
            std::memcpy(out + strip * i, row, strip);
        });
    }
    team_.start(channel, std::vector<ByteView>(c.out.begin(), c.out.end()), c.in);
}

void Krylov::receive(size_t channel) {
    Channel& c = channels_[channel];
    if (c.stage == nullptr) {
        return;
    }
    team_.finish(channel);
    for (size_t rank = 0; rank < team_.size(); ++rank) {
        for_strips(c.slice->block, c.stage->received[rank], [in = c.in[rank].data()](uint8_t* row, size_t i) {
            std::memcpy(row, in + strip * i, strip);
        });
    }
    c.stage = nullptr;
}

}  // namespace lanewise::xl
