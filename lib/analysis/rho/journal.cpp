#include "analysis/rho/journal.hpp"

#include "analysis/rho/herd.hpp"
#include "io/growing_file.hpp"
#include "io/output_file.hpp"

namespace lanewise::rho {
namespace {

Scan scan_own(const std::string& path, const Digest& instance, bool may_be_ruined = false) {
    const Scan scan = scan_file(path, [&](const Block& block) {
        if (block.subject.instance != instance) {
            fail(Fault::bad_input, "it belongs to another instance; name another file");
        }
    });
    if (!scan.is_point_file() && !may_be_ruined) {
        fail(Fault::bad_input, "{}: it is no point file of this version; name another file", path);
    }
    return scan;
}

}  // namespace

Journal::Journal(std::string path, const dlp::Instance& instance)
    : path_(std::move(path)), subject_{digest_of(instance), {}} {
    if (path_ == "-" || !io::is_replaced_whole(path_)) {
        fail(Fault::bad_input, "{}: points must go to a regular file", path_);
    }
    if (!io::exists(path_) && io::exists(walks_path())) {
        scan_own(walks_path(), subject_.instance);
    }
    file_ = io::open_locked(path_);
    const Scan scan = scan_own(path_, subject_.instance);
    damaged_bytes_ = scan.damaged_bytes;
    if (io::exists(walks_path())) {  // Beside points of ours, it is ours too.
        damaged_bytes_ += scan_own(walks_path(), subject_.instance, scan.blocks != 0).damaged_bytes;
    }
    if (scan.torn_bytes != 0 &&
        ftruncate(file_.get(), lseek(file_.get(), 0, SEEK_END) - static_cast<off_t>(scan.torn_bytes)) != 0) {
        io::fail_system(path_, "shorten");
    }
}

Journal::Past Journal::open(const Search& search) {
    subject_.search = digest_of(search);
    Past past;
    scan_file(path_, [&](Block block) {
        if (block.subject == subject_ && block.kind == BlockKind::answer) {
            const Integer k = block.payload.integer();
            past.answer = search.is_answer(k) ? k : past.answer;
        } else if (block.subject == subject_ && block.kind == BlockKind::points) {
            const Plan plan = block.payload.plan();
            past.plan = past.plan.value_or(plan);
            past.steps += past.plan == plan ? block.payload.word() : 0;
        }
    });
    return past;
}

std::vector<uint64_t> Journal::resume(const Campaign& campaign,
                                      const std::function<void(const Haul&)>& take) {
    plan_ = campaign.plan();
    const auto is_ours = [&](Block& block, BlockKind kind) {
        return block.subject == subject_ && block.kind == kind && block.payload.plan() == plan_;
    };
    scan_file(path_, [&](Block block) {
        if (is_ours(block, BlockKind::points)) {
            take(block.payload.haul());
        }
    });
    std::vector<uint64_t> saved;
    if (io::exists(walks_path())) {
        scan_file(walks_path(), [&](Block block) {
            if (is_ours(block, BlockKind::walks)) {
                const std::span<const uint64_t> walks = block.payload.rest();
                check_saved_walks(campaign, walks);
                saved.insert(saved.end(), walks.begin(), walks.end());
            }
        });
    }
    return saved;
}

void Journal::write(ByteView data) {
    io::write_fully(file_, data, path_);
}

void Journal::flush() {
    write_points(*this, subject_, plan_, std::exchange(unwritten_, {}));
}

void Journal::add(const Haul& haul) {
    if (unwritten_.add(haul); unwritten_.records.size() >= block_records) {
        flush();
    }
}

void Journal::checkpoint(const Campaign& campaign, std::span<const uint64_t> saved) {
    flush();
    if (fdatasync(file_.get()) != 0) {
        io::fail_system(path_, "write");
    }
    io::OutputFile out(walks_path());
    const size_t walk_words = saved_head + walker_words(campaign);
    while (!saved.empty()) {
        const size_t size = lesser(saved.size(), max_payload_words / 2 / walk_words * walk_words);
        write_block(out, BlockKind::walks, subject_, Writer() << plan_ << saved.first(size));
        saved = saved.subspan(size);
    }
    out.commit();
}

void Journal::conclude(const std::optional<Integer>& answer) {
    flush();
    if (answer) {
        write_block(*this, BlockKind::answer, subject_, Writer().integer(*answer));
    }
    unlink(walks_path().c_str());
}

void Journal::remove() {
    unlink(walks_path().c_str());
    unlink(path_.c_str());
}

}  // namespace lanewise::rho
