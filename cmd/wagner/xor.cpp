// The verb that takes its lists from files.
#include "analysis/wagner/xor_lists.hpp"
#include "io/input_file.hpp"
#include "io/spool.hpp"
#include "support/output.hpp"
#include "support/symmetric_key.hpp"
#include "wagner/hunt.hpp"

namespace lanewise::cli {
namespace {

class ListFiles {
public:
    ListFiles(size_t record_bytes, bool has_company) : size_(record_bytes), has_company_(has_company) {}

    /// A file is opened for each read, since there may be more of them than descriptors. A pipe is copied.
    wagner::RecordList open(const std::string& path) {
        io::InputFile file(path);
        if (file.size() && !is_stdin(path)) {
            return {count(file, *file.size()), [path, this](uint64_t first, ByteSpan out) {
                        io::InputFile(path).read_at(first * size_, out);
                    }};
        }
        if (has_company_ || file.is_terminal()) {
            fail(Fault::bad_input, "{}: a list must be a file{}", file.name(),
                 has_company_ ? " under MPI" : " or a pipe");
        }
        const uint64_t start = spooled_;
        io::drain(file, [&](ByteView piece) {
            spool_.write(piece);
            spooled_ += piece.size();
        });
        return {count(file, spooled_ - start),
                [start, this](uint64_t first, ByteSpan out) { spool_.read_at(start + first * size_, out); }};
    }

    [[nodiscard]] double memory() const {
        return static_cast<double>(lesser(spooled_, io::Spool::memory_bytes));
    }

private:
    [[nodiscard]] uint64_t count(const io::InputFile& file, uint64_t bytes) const {
        if (bytes == 0) {
            fail(Fault::bad_input, "{}: the list is empty", file.name());
        }
        if (bytes % size_ != 0) {
            fail(Fault::bad_input, "{}: its {} bytes are no whole number of records of {} bytes", file.name(),
                 bytes, size_);
        }
        return bytes / size_;
    }

    size_t size_;
    bool has_company_;
    io::Spool spool_;
    uint64_t spooled_ = 0;
};

}  // namespace

void run_xor(const WagnerOptions& options) {
    const size_t bits = options.bits.value_or(0);
    if (bits % 8 != 0) {
        fail(Fault::bad_input, "--bits: a record is whole bytes, so {} will not do", bits);
    }
    if (options.lists.size() < 2) {
        fail(Fault::bad_input, "it takes at least two lists");
    }
    Bytes target =
        options.target.empty() ? Bytes(bits / 8) : parse_hex_flag("--target", options.target, bits / 8);
    refuse_sharing_stdin(options.lists);
    refuse_overwriting(options.output, options.lists, "a list");

    const Company company;
    ListFiles files(bits / 8, company.team().size() > 1);
    std::vector<wagner::RecordList> lists;
    lists.reserve(options.lists.size());
    for (const std::string& path : options.lists) {
        lists.push_back(files.open(path));
    }
    const wagner::XorLists problem(std::move(lists), std::move(target), files.memory());
    hunt(problem, {"lanewise-xor/1", "indices"}, options, company);
}

}  // namespace lanewise::cli
