#include "sums/list_reader.hpp"

namespace lanewise::cli {

bool ListReader::refill() {
    if (std::exchange(ended_, true)) {
        return false;
    }
    if (!blocks_) {
        blocks_.emplace(text_.emplace(file_.emplace(path_)), io::TextBlocks::Shape{1, 1, size_t{64} << 10});
    }
    std::optional<io::TextBlock> block = located(file_->name(), [&] { return blocks_->next(); });
    if (!block && entries_ + bad_lines_ == 0) {
        fail(Fault::bad_input, "{}: it lists no file", file_->name());
    }
    ended_ = !block;
    rest_ = block_ = block ? std::move(block->text) : "";
    return !ended_;
}

std::optional<ListEntry> ListReader::next() {
    constexpr uint64_t bad_at_first = 10;
    if (entries_ == 0 && bad_lines_ == bad_at_first && !ended_) {
        ended_ = true;
        rest_ = {};
        fail(Fault::bad_input, "{}: it is no list of {}s", file_->name(), format_.noun);
    }
    while (!rest_.empty() || refill()) {
        const std::string_view line = rest_.substr(0, rest_.find('\n'));
        rest_.remove_prefix(std::min(rest_.size(), line.size() + 1));
        ++line_;
        try {
            if (std::optional<ListEntry> entry = format_.parse(line)) {
                ++entries_;
                return entry;
            }
        } catch (const Error& error) {
            ++bad_lines_;
            fail(error.fault(), "{}: {}", place(), error.what());
        }
    }
    return std::nullopt;
}

}  // namespace lanewise::cli
