#include "analysis/xl/krylov.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/xl/stages.hpp"
#include "base/append.hpp"

namespace lanewise::xl {
namespace {

using Multiples = std::span<const Macaulay::Multiple>;

/// In rows. Gathering takes as long as a few.
size_t effort_of(size_t sum, const Macaulay::Multiple& multiple) {
    return sum + multiple.rows + 6;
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
    for (const size_t count : {matrix.residuals / matrix.free + 1, matrix.residuals / matrix.free}) {
        Matrix ones(1, std::max<size_t>(count, 1));
        std::fill_n(ones[0], count, 1);
        sums_.emplace_back(field_, ones);
    }

    for (const Multiples stage : matrix.stages) {
        const Multiples ours = shares(stage, team.size())[team.rank()];
        const size_t first = tasks_.size();
        for (const Multiples some : shares(ours, threads == 1 ? 1 : 4 * threads)) {
            if (!some.empty()) {
                tasks_.push_back({first, some});
            }
        }
        stages_.push_back({first, tasks_.size(), {}, {}});
    }
    const size_t first = tasks_.size();
    for (size_t t = 0; t < threads; ++t) {
        tasks_.push_back({first, {}, matrix.free * t / threads, matrix.free * (t + 1) / threads});
    }
    if (team.size() > 1) {
        route();
    }
}

/// Of about the same effort.
std::vector<Multiples> Krylov::shares(Multiples all, size_t count) {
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

/// A rank gets only the strips that it reads. Every rank makes B square for itself, so it reads all
/// residuals.
void Krylov::route() {
    std::vector<bool> is_read(matrix_.strips);
    std::fill_n(is_read.begin(), matrix_.free + matrix_.residuals, true);
    for (const Task& task : tasks_) {
        for (const auto& [first_row, rows, first_input] : task.multiples) {
            const auto mark = [&](uint32_t index) { is_read[index] = true; };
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
    // One slice travels while another is worked on.
    for (size_t s = 0; s < stages_.size() && team_.size() > 1; ++s) {
        for (size_t i = 0; i < slices.size(); ++i) {
            receive(i % Team::channels);
            run(stages_[s].first_task, stages_[s].end_task, slices[i]);
            send(i % Team::channels, stages_[s], slices[i]);
        }
    }
    for (size_t i = 0; i < slices.size(); ++i) {
        receive(i % Team::channels);
        run(team_.size() > 1 ? stages_.back().end_task : 0, tasks_.size(), slices[i]);
    }
}

void Krylov::run(size_t first_task, size_t end_task, Slice& slice) const {
    const std::span<const Task> tasks = std::span(tasks_).first(end_task).subspan(first_task);
    const auto add_residuals = [&](const Factors& sum, size_t first, size_t end) {
        if (first < end) {
            sum.multiply({{slice.block[first]},
                          {slice.block[first] + matrix_.free * strip, matrix_.free * strip},
                          (end - first) * strip});
        }
    };
    run_tasks(
        threads_, tasks.size(), [&](size_t t) { return tasks[t].needs - first_task; },
        [&](size_t t) {
            matrix_.multiply(factors_, tasks[t].multiples, slice.block[0]);
            const size_t longer = matrix_.residuals % matrix_.free;
            add_residuals(sums_[0], tasks[t].first, std::min(tasks[t].end, longer));
            add_residuals(sums_[1], std::max(tasks[t].first, longer), tasks[t].end);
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
        for (uint8_t* out = c.out[rank].data(); const uint32_t index : stage.sent[rank]) {
            out = std::copy_n(slice.block[index], strip, out);
        }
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
        for (size_t i = 0; const uint32_t index : c.stage->received[rank]) {
            std::copy_n(&c.in[rank][strip * i++], strip, c.slice->block[index]);
        }
    }
    c.stage = nullptr;
}

}  // namespace lanewise::xl
