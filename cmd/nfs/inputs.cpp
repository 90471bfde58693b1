#include "nfs/inputs.hpp"

#include <filesystem>

#include "analysis/cofactor/lines.hpp"
#include "io/growing_file.hpp"
#include "support/command.hpp"
#include "support/console.hpp"

namespace lanewise::nfs {

Inputs::Inputs(const Options& options, Position start)
    : options_(options), paths_(options.operands), position_(std::move(start)) {
    if (!options.follow.empty()) {
        const std::string folder = std::filesystem::path(options_.followed(0)).parent_path();
        if (!folder.empty() && !io::exists(folder)) {
            io::fail_system(folder, "open");
        }
        if (position_.file == 0 && position_.offset == 0 && siever_has_ended() &&
            !io::exists(options_.followed(0))) {
            io::fail_system(options_.followed(0), "open");
        }
        return;
    }
    paths_.insert(paths_.end(), paths_.empty() ? 1 : 0, "-");
    size_ = 0;
    for (const std::string& path : paths_) {
        // A FIFO is opened only once, when its turn comes.
        std::error_code ignored;
        const auto size = std::filesystem::is_fifo(path, ignored) ? std::nullopt : io::InputFile(path).size();
        size_ = size && size_ ? std::optional(*size_ + *size) : std::nullopt;
    }
}

bool Inputs::siever_has_ended() const {
    return options_.pid && io::has_ended(static_cast<pid_t>(*options_.pid));
}

/// The siever gives a file its name before its last write. So it is complete only once the next one exists,
/// or the siever has ended.
bool Inputs::open() {
    std::unique_ptr<Source> source;
    if (options_.follow.empty()) {
        if (position_.file == paths_.size()) {
            return false;
        }
        auto file = std::make_unique<io::InputFile>(paths_[position_.file]);
        name_ = file->name();
        source = std::move(file);
    } else {
        name_ = options_.followed(position_.file);
        const auto complete = [this, next = options_.followed(position_.file + 1)] {
            return siever_has_ended() || io::exists(next);
        };
        source = std::make_unique<io::GrowingFile>(name_, position_.offset, complete);
    }
    const std::scoped_lock lock(mutex_);
    source_ = std::move(source);
    Source& text = options_.follow.empty() ? plain_.emplace(*source_) : *source_;
    blocks_.emplace(text, options_.shape(4096), position_.offset, position_.line);
    return !cancelled_;
}

std::optional<Block> Inputs::take() {
    while (blocks_ || open()) {
        if (std::optional<io::TextBlock> block = located(name_, [&] { return blocks_->next(); })) {
            const std::string header = position_.header;
            const std::string_view last = cofactor::last_header(block->text);
            position_ = {position_.file, block->next_offset, block->next_line,
                         last.empty() ? header : std::string(last.substr(0, cofactor::max_line_bytes + 1))};
            return Block{name_, std::move(block->text), block->first_line, header, position_};
        }
        blocks_.reset();
        position_ = {position_.file + 1, 0, 1, position_.header};
        if (!options_.follow.empty() && !io::exists(options_.followed(position_.file)) &&
            !io::exists(options_.followed(position_.file + 1))) {
            break;
        }
    }
    return std::nullopt;
}

void Inputs::check_leftovers() const {
    if (options_.follow.empty()) {
        return;
    }
    const std::string missing = options_.followed(position_.file);
    const std::filesystem::path first = std::filesystem::absolute(missing);
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(first.parent_path(), ignored)) {
        const std::string suffix = entry.path().extension();
        if (entry.path().stem() == first.stem() && !suffix.empty() &&
            cli::to_number(suffix.substr(1), 10).value_or(0) > position_.file) {
            fail(Fault::bad_input, "{}: it is missing, so {}{} was not read", missing, options_.follow,
                 suffix);
        }
    }
    if (io::exists(missing + ".part")) {
        cli::report(fmt::format("{}.part: the siever did not finish it, so it was not read", missing));
    }
}

void Inputs::cancel() {
    const std::scoped_lock lock(mutex_);
    cancelled_ = true;
    if (source_) {
        source_->cancel();
    }
}

}  // namespace lanewise::nfs
