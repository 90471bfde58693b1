#include "nfs/journal.hpp"

#include "crypto/sha2/sha256.hpp"
#include "io/growing_file.hpp"
#include "io/hex.hpp"
#include "io/output_file.hpp"
#include "support/json.hpp"

namespace lanewise::nfs {
namespace {

constexpr std::string_view format_name = "lanewise-cofactor-checkpoint/1";
constexpr uint64_t longest_tail = uint64_t{64} << 20;

std::string digest(std::string_view text) {
    return io::to_hex(sha2::sha256(as_bytes(text)));
}

/// Less if the file ends before.
std::string read_between(int file, uint64_t begin, uint64_t end, std::string_view name) {
    std::string text(end - begin, '\0');
    const ssize_t size =
        io::retry([&] { return pread(file, text.data(), text.size(), static_cast<off_t>(begin)); });
    if (size < 0) {
        io::fail_system(name, "read");
    }
    text.resize(static_cast<size_t>(size));
    return text;
}

std::string digest_before(int file, uint64_t end, std::string_view name) {
    return digest(read_between(file, end - std::min<uint64_t>(end, 4096), end, name));
}

uint64_t count_member(const nlohmann::json& object, const std::string& key) {
    const arith::Integer value = cli::integer_member(object, key);
    if (value < 0 || !value.fits_slong_p()) {
        fail(Fault::bad_input, "\"{}\" is out of range", key);
    }
    return value.get_ui();
}

}  // namespace

Checkpoint Checkpoint::parse(ByteView file, std::string_view name) {
    const std::vector<cli::Document> documents = cli::read_documents(file, name);
    return located(name, [&]() -> Checkpoint {
        if (documents.size() != 1 || cli::text_member(documents[0].value, "format") != format_name) {
            fail(Fault::bad_input, "it is no {}", format_name);
        }
        const nlohmann::json& o = documents[0].value;
        return {cli::text_member(o, "job"),
                {count_member(o, "file"), count_member(o, "offset"), count_member(o, "line"),
                 cli::text_member(o, "header")},
                cli::text_member(o, "input_end"),
                count_member(o, "output_bytes"),
                cli::text_member(o, "output_end"),
                count_member(o, "bad_lines")};
    });
}

std::string Checkpoint::text() const {
    return cli::to_line({{"format", format_name},
                         {"job", job},
                         {"file", next.file},
                         {"offset", next.offset},
                         {"line", next.line},
                         {"header", next.header},
                         {"input_end", input_end},
                         {"output_bytes", output_bytes},
                         {"output_end", output_end},
                         {"bad_lines", bad_lines}});
}

Journal::Journal(const Options& options, std::string checkpoint, std::string_view job)
    : options_(options),
      path_(options.output),
      checkpoint_path_(std::move(checkpoint)),
      file_(io::open_locked(path_)) {
    try {
        if (io::exists(checkpoint_path_) && resume(digest(job))) {
            return;
        }
        if (size() != 0) {
            fail(Fault::bad_input, "{}: it exists, and has no checkpoint {}", path_, checkpoint_path_);
        }
    } catch (const Error& error) {
        if (error.fault() == Fault::system) {
            throw;
        }
        if (!options.force) {
            fail(error.fault(), "{}; write to another file, or start again with --force", error.what());
        }
    }
    truncate(0);
    state_.job = digest(job);
    save({}, 0);
}

/// Returns false if no relation has ever been written.
bool Journal::resume(const std::string& job) {
    state_ = Checkpoint::parse(io::InputFile(checkpoint_path_).read_all(cli::max_json_bytes, "a checkpoint"),
                               checkpoint_path_);
    if (state_.output_bytes == 0 && size() == 0) {
        return false;
    }
    if (state_.job != job || state_.input_end != input_end(state_.next)) {
        fail(Fault::bad_input, "{}: it is for other polynomials, bounds, yield or survivors",
             checkpoint_path_);
    }
    const uint64_t end = size();
    if (end < state_.output_bytes || end - state_.output_bytes > longest_tail ||
        digest_before(file_.get(), state_.output_bytes, path_) != state_.output_end) {
        fail(Fault::bad_input, "{}: it has been changed since {} was saved", path_, checkpoint_path_);
    }
    const std::string tail = read_between(file_.get(), state_.output_bytes, end, path_);
    size_t begin = 0;
    for (size_t stop = 0; (stop = tail.find('\n', begin)) != std::string::npos; begin = stop + 1) {
        written_.emplace(tail, begin, stop + 1 - begin);
    }
    truncate(state_.output_bytes + begin);
    return true;
}

uint64_t Journal::size() const {
    const off_t end = lseek(file_.get(), 0, SEEK_END);
    if (end < 0) {
        io::fail_system(path_, "read");
    }
    return static_cast<uint64_t>(end);
}

std::string Journal::input_end(const Position& next) const {
    if (next.offset == 0) {
        return digest("");
    }
    const io::InputFile file(options_.followed(next.file));
    return digest_before(file.descriptor(), next.offset, file.name());
}

void Journal::truncate(uint64_t size) {
    if (ftruncate(file_.get(), static_cast<off_t>(size)) != 0) {
        io::fail_system(path_, "write");
    }
}

void Journal::write(std::string_view relations) {
    std::string fresh;
    while (!written_.empty() && !relations.empty()) {
        const std::string_view line = relations.substr(0, relations.find('\n') + 1);
        relations.remove_prefix(line.size());
        if (const auto found = written_.find(line); found != written_.end()) {
            written_.erase(found);
        } else {
            fresh += line;
        }
    }
    fresh += relations;
    unsaved_bytes_ += fresh.size();
    io::write_fully(file_, as_bytes(fresh), path_);
}

bool Journal::is_overdue() const {
    return unsaved_bytes_ > longest_tail / 16;
}

void Journal::save(const Position& next, uint64_t bad_lines) {
    if (!written_.empty()) {
        return;
    }
    unsaved_bytes_ = 0;
    if (fdatasync(file_.get()) != 0) {
        io::fail_system(path_, "write");
    }
    state_ = {state_.job, next, input_end(next), size(), digest_before(file_.get(), size(), path_),
              bad_lines};
    io::OutputFile file(checkpoint_path_);
    file.write(as_bytes(state_.text()));
    file.commit();
}

}  // namespace lanewise::nfs
