// encap and decap, in batches on several threads.
#include <fmt/format.h>

#include <atomic>
#include <mutex>

#include "base/threads.hpp"
#include "crypto/mcbits/code.hpp"
#include "io/pipeline.hpp"
#include "kem/held_output.hpp"
#include "kem/kem_tool.hpp"
#include "support/progress.hpp"

namespace lanewise::cli {
namespace {

using mceliece::ParameterSet;
using mceliece::shared_secret_bytes;

/// Each takes about 2 MiB, and the whole process should stay under 64, even with output held back.
constexpr uint64_t max_threads = 16;

/// No more than there are batches, if the total is known.
unsigned thread_count(std::optional<uint64_t> asked, std::optional<uint64_t> total) {
    const uint64_t batches = total ? ceil_div(*total, mceliece::batch_size()) : max_threads;
    return static_cast<unsigned>(std::min({asked.value_or(available_cpus()), batches, max_threads}));
}

/// The sets whose ciphertexts would fill the file. Raw bytes do not name their set, so that is the likely
/// slip.
std::string hint_for_total(uint64_t size) {
    std::vector<std::string> fits;
    for (const ParameterSet& set : mceliece::parameter_sets()) {
        if (size != 0 && size % set.ciphertext_bytes() == 0 && !set.semi_systematic) {
            fits.push_back(fmt::format("{} of {}", size / set.ciphertext_bytes(), set.name));
        }
    }
    return fits.empty() ? "" : fmt::format("; that is the size for {}", fmt::join(fits, " or "));
}

/// A file of ciphertexts, back to back.
struct Ciphertexts {
    const ParameterSet& set;
    io::InputFile file;
    size_t size = set.ciphertext_bytes();

    void check_total(uint64_t bytes) const {
        if (bytes == 0 || bytes % size != 0) {
            fail(Fault::bad_input, "{}: it has {} bytes, but each ciphertext of {} has {}{}", file.name(),
                 bytes, set.name, size, hint_for_total(bytes));
        }
    }

    /// Their number, if it is known before they are read.
    [[nodiscard]] std::optional<uint64_t> count() const {
        if (!file.size()) {
            return std::nullopt;
        }
        check_total(*file.size());
        return *file.size() / size;
    }

    void check_each(uint64_t first, ByteView batch) const {
        for (size_t i = 0; i < batch.size() / size; ++i) {
            try {
                mceliece::check_ciphertext(set, batch.subspan(i * size, size));
            } catch (const Error& error) {
                fail(error.fault(), "{}: ciphertext {}: {}", file.name(), first + i, error.what());
            }
        }
    }

    /// Reads a regular file through once, beforehand.
    void check_all() {
        Bytes batch(1024 * size);
        size_t bytes = batch.size();
        for (uint64_t first = 0; bytes == batch.size(); first += 1024) {
            bytes = io::read_fully(file, batch);
            check_each(first, ByteView(batch).first(bytes));
        }
        file.rewind();
    }
};

}  // namespace

void KemTool::encap() const {
    const ParameterSet& set = standard_set();
    check_paths({ciphertexts, secrets}, {public_key});
    io::InputFile key_file(public_key);
    const SecretBytes pk = read_key(key_file, KeySizes(set), &KeySizes::public_key);
    located(key_file.name(), [&] { mceliece::check_public_key(set, pk); });
    io::OutputFile secret_out(secrets, {.secret = true, .replace = force});
    io::OutputFile ciphertext_out(ciphertexts);
    refuse_terminal(secret_out, use_a_file);
    refuse_terminal(ciphertext_out, use_a_file);

    // The exchanges are random, so batches may be written in any order, if it is the same in both files.
    const uint64_t total = count.value_or(1);
    const size_t batch = mceliece::batch_size();
    Progress progress(Progress::Unit::items, count, quiet);
    std::atomic<uint64_t> taken = 0;
    std::mutex writing;
    run_on_threads(thread_count(threads, total), [&] {
        SecretBytes ss;
        Bytes ct;
        try {
            for (uint64_t first = 0; (first = taken.fetch_add(batch)) < total;) {
                const size_t length = std::min(batch, total - first);
                ss.resize(length * shared_secret_bytes);
                ct.resize(length * set.ciphertext_bytes());
                mceliece::encapsulate_batch(set, ss, ct, pk);
                const std::lock_guard lock(writing);
                secret_out.write(ss);
                ciphertext_out.write(ct);
                progress.advance(length);
            }
        } catch (...) {
            taken = total;
            throw;
        }
    });
    commit_together({&secret_out, &ciphertext_out});
}

void KemTool::decap() const {
    const ParameterSet& set = standard_set();
    check_paths({secrets}, {secret_key, ciphertexts});
    io::InputFile key_file(secret_key);
    const mceliece::PreparedKey key(set, read_key(key_file, KeySizes(set), &KeySizes::secret_key));
    Ciphertexts in = {set, io::InputFile(ciphertexts)};
    io::OutputFile out(secrets, {.secret = true, .replace = force});
    refuse_terminal(out, use_a_file);
    const std::optional<uint64_t> total = in.count();

    // What is written directly cannot be taken back when a later ciphertext turns out to have padding bits.
    const bool at_risk = mcbits::redundancy(set.code) % 8 != 0 && !io::is_replaced_whole(secrets);
    if (at_risk && total) {
        in.check_all();
    }
    HeldOutput held(in.file, out, at_risk && !total);
    Progress progress(Progress::Unit::items, total, quiet);
    const auto transform = [&](const io::Batch& batch) -> std::function<void()> {
        if (batch.last) {
            in.check_total(batch.first_record * in.size + batch.input.size());
        }
        const size_t length = batch.input.size() / in.size;
        const ByteSpan ss = batch.output.first(length * shared_secret_bytes);
        if (!mceliece::decapsulate_batch(ss, batch.input, key).empty()) {
            in.check_each(batch.first_record, batch.input);
        }
        return [&, ss, length] {
            held.write(ss);
            progress.advance(length);
        };
    };
    io::run_pipeline({.input_record_bytes = in.size,
                      .output_record_bytes = shared_secret_bytes,
                      .look_ahead = false,
                      .transform = transform,
                      .batch_records = mceliece::batch_size()},
                     held, thread_count(threads, total));
    held.release();
    out.commit();
}

}  // namespace lanewise::cli
