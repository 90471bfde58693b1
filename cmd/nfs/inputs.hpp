// The blocks of a run's input: files one after the other, or the numbered files of a running siever.
#pragma once

#include <mutex>

#include "io/input_file.hpp"
#include "nfs/options.hpp"

namespace lanewise::nfs {

/// Where a run's input goes on.
struct Position {
    uint64_t file = 0;
    uint64_t offset = 0;
    uint64_t line = 1;
    std::string header;  ///< The special-q line that holds there.
};

struct Block {
    std::string name;
    std::string text;
    uint64_t first_line;
    std::string header;
    Position next;
};

class Inputs {
public:
    /// Throws Error if a file cannot be read, so that a long run does not fail late. Only --follow has a
    /// `start`.
    Inputs(const Options& options, Position start);

    /// The bytes of all files, if that is known.
    [[nodiscard]] std::optional<uint64_t> size() const { return size_; }

    [[nodiscard]] std::optional<Block> take();

    /// After the last block. Throws Error if the siever has left files that a gap has kept us from.
    void check_leftovers() const;

    /// From any thread.
    void cancel();

private:
    [[nodiscard]] bool siever_has_ended() const;
    bool open();

    const Options& options_;
    std::vector<std::string> paths_;
    std::optional<uint64_t> size_;
    Position position_;
    std::string name_;

    std::mutex mutex_;  // For `source_` and `cancelled_`.
    std::unique_ptr<Source> source_;
    bool cancelled_ = false;
    std::optional<io::PlainText> plain_;
    std::optional<io::TextBlocks> blocks_;
};

}  // namespace lanewise::nfs
