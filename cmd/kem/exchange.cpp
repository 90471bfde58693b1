#include "kem/exchange.hpp"

#include <fmt/format.h>

#include <atomic>
#include <mutex>

#include "base/bits.hpp"
#include "base/threads.hpp"
#include "io/pipeline.hpp"
#include "kem/held_output.hpp"
#include "support/progress.hpp"

namespace lanewise::cli {
namespace {

constexpr size_t shared_secret_bytes = 32;

/// Each takes about 2 MiB, and the whole process should stay under 64, even with output held back.
constexpr uint64_t max_threads = 16;

/// No more than there are batches, if the total is known.
unsigned thread_count(const Kem& kem, std::optional<uint64_t> asked, std::optional<uint64_t> total) {
    const uint64_t batches = total ? ceil_div(*total, kem.batch_size) : max_threads;
    return static_cast<unsigned>(std::min({asked.value_or(available_cpus()), batches, max_threads}));
}

/// The sets whose ciphertexts would fill the file. Raw bytes do not name their set, so that is the likely
/// slip.
std::string hint_for_total(const Kem& kem, uint64_t size) {
    std::vector<std::string> fits;
    for (const auto& [name, each] : kem.family) {
        if (size != 0 && size % each == 0) {
            fits.push_back(fmt::format("{} of {}", size / each, name));
        }
    }
    return fits.empty() ? "" : fmt::format("; that is the size for {}", fmt::join(fits, " or "));
}

/// A file of ciphertexts, back to back.
struct Ciphertexts {
    const Kem& kem;
    io::InputFile file;
    size_t size = kem.ciphertext_bytes;

    void check_total(uint64_t bytes) const {
        if (bytes == 0 || bytes % size != 0) {
            fail(Fault::bad_input, "{}: it has {} bytes, but each ciphertext of {} has {}{}", file.name(),
                 bytes, kem.keys.set, size, hint_for_total(kem, bytes));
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
                kem.check_ciphertext(batch.subspan(i * size, size));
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
        file.seek(0);
    }
};

}  // namespace

void ExchangeTool::encap(const Kem& kem) const {
    check_paths({ciphertexts, secrets}, {public_key});
    io::InputFile key_file(public_key);
    const SecretBytes pk = read_key(key_file, kem.keys, &KeySizes::public_key);
    located(key_file.name(), [&] { kem.check_public_key(pk); });
    io::OutputFile secret_out(secrets, {.secret = true, .replace = force});
    io::OutputFile ciphertext_out(ciphertexts);
    refuse_terminal(secret_out, use_a_file);
    refuse_terminal(ciphertext_out, use_a_file);

    // The exchanges are random, so batches may be written in any order, if it is the same in both files.
    const uint64_t total = count.value_or(1);
    const size_t batch = kem.batch_size;
    Progress progress("ciphertexts", count, quiet);
    std::atomic<uint64_t> taken = 0;
    std::mutex writing;
    run_on_threads(thread_count(kem, threads, total), [&] {
        SecretBytes ss;
        Bytes ct;
        try {
            for (uint64_t first = 0; (first = taken.fetch_add(batch)) < total;) {
                const size_t length = std::min(batch, total - first);
                ss.resize(length * shared_secret_bytes);
                ct.resize(length * kem.ciphertext_bytes);
                kem.encapsulate(ss, ct, pk);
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

void ExchangeTool::decap(const Kem& kem) const {
    check_paths({secrets}, {secret_key, ciphertexts});
    io::InputFile key_file(secret_key);
    const SecretBytes sk = read_key(key_file, kem.keys, &KeySizes::secret_key);
    const Kem::Decapsulate decapsulate = located(key_file.name(), [&] { return kem.load_key(sk); });
    Ciphertexts in = {kem, io::InputFile(ciphertexts)};
    io::OutputFile out(secrets, {.secret = true, .replace = force});
    refuse_terminal(out, use_a_file);
    const std::optional<uint64_t> total = in.count();

    // What is written directly cannot be taken back when a later ciphertext turns out to have padding bits.
    const bool at_risk = kem.has_padding && !io::is_replaced_whole(secrets);
    if (at_risk && total) {
        in.check_all();
    }
    HeldOutput held(in.file, out, at_risk && !total);
    Progress progress("ciphertexts", total, quiet);
    const auto transform = [&](const io::Batch& batch) -> std::function<void()> {
        if (batch.last) {
            in.check_total(batch.first_record * in.size + batch.input.size());
        }
        const size_t length = batch.input.size() / in.size;
        const ByteSpan ss = batch.output.first(length * shared_secret_bytes);
        in.check_each(batch.first_record, batch.input);
        decapsulate(ss, batch.input);
        return [&, ss, length] {
            held.write(ss);
            progress.advance(length);
        };
    };
    io::run_pipeline({.input_record_bytes = in.size,
                      .output_record_bytes = shared_secret_bytes,
                      .look_ahead = false,
                      .transform = transform,
                      .batch_records = kem.batch_size},
                     held, thread_count(kem, threads, total));
    held.release();
    out.commit();
}

void ExchangeTool::declare_exchange(Command tool, const std::string& tool_name,
                                    const std::string& example_set, const std::function<void()>& keygen,
                                    const std::function<Kem()>& kem) {
    const auto example = [&](std::string_view verb, std::string_view files) {
        return fmt::format("  {} {} --set {} {}", tool_name, verb, example_set, files);
    };
    const std::string keygen_example = example("keygen", "--pk pk --sk sk");
    const std::string encap_example = example("encap", "--pk pk --ct ct --ss sent");
    const std::string decap_example = example("decap", "--sk sk --ct ct --ss received");
    declare_common(tool);
    tool.threads_flag(threads);
    tool.examples(keygen_example + '\n' + encap_example + '\n' + decap_example);

    declare_keygen(tool, keygen_example).action(keygen);

    Command encap_verb =
        declare_verb(tool, "encap", "Make a shared secret and its ciphertext", encap_example);
    encap_verb.text("--pk", "FILE", public_key, "Read the public key").required();
    encap_verb.text("--ct", "FILE", ciphertexts, "Write the ciphertext").required();
    encap_verb.text("--ss", "FILE", secrets, "Write the shared secret").required();
    encap_verb.number("--count", count, 1, uint64_t{1} << 40, "Make N of each, back to back");
    encap_verb.threads_flag(threads);
    encap_verb.action([this, kem] { encap(kem()); });

    Command decap_verb =
        declare_verb(tool, "decap", "Recover the shared secret of each ciphertext", decap_example);
    decap_verb.text("--sk", "FILE", secret_key, "Read the secret key").required();
    decap_verb.text("--ct", "FILE", ciphertexts, "Read one or more ciphertexts, back to back").required();
    decap_verb.text("--ss", "FILE", secrets, "Write a shared secret for each").required();
    decap_verb.threads_flag(threads);
    decap_verb.action([this, kem] { decap(kem()); });
}

}  // namespace lanewise::cli
