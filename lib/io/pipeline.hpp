// Streams records of a fixed size through several threads, in order and in bounded memory.
//
// Each thread reads a batch, transforms it while it is still in that core's cache, and writes it when its
// turn comes. So one thread's copies in the kernel overlap the others' work, and no data moves between cores.
#pragma once

#include <functional>

#include "base/compiler.hpp"
#include "lanewise/stream.hpp"

namespace lanewise::io {

struct Batch {
    uint64_t first_record;
    ByteView input;  ///< Whole records, unless `last`: then what was left at the end, which may be nothing.
    bool last;
    ByteSpan output;  ///< Room for as many output records, and for at least one.
};

struct Pipeline {
    size_t input_record_bytes;
    size_t output_record_bytes;

    /// Holds a record back until a byte follows it, so that the last batch has the last record.
    bool look_ahead;

    /// Runs on any thread. What it returns is then called in the order of the batches, one at a time.
    std::function<std::function<void()>(const Batch&)> transform;

    /// For records that are slow to transform: the most in a batch, and threads start at once. With 0,
    /// batches are sized for the cache.
    size_t batch_records = 0;
};

/// Returns the number of threads that ran, which is 1 for a short stream. A record never waits for input
/// beyond its own. After an exception, no later batch is finished, and the source is cancelled.
unsigned run_pipeline(const Pipeline& pipeline, Source& source, unsigned threads);

}  // namespace lanewise::io
