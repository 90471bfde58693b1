// How far a search has come, in memory and in a folder that its shards share. bada55(5) has the format.
#pragma once

#include "analysis/bada55/search.hpp"
#include "io/descriptor.hpp"

namespace lanewise::cli {

class Ledger {
public:
    /// It reads what the folder has, unless the name is empty. Throws Error if that is of another search.
    Ledger(std::string folder, bada55::Description search, bada55::Shard shard, uint64_t first);

    /// This shard has done all its positions before that.
    [[nodiscard]] uint64_t next() const { return next_; }

    /// Those of all shards, by position.
    [[nodiscard]] const std::vector<bada55::Find>& finds() const { return finds_; }

    void advance(uint64_t next, const std::vector<bada55::Find>& finds);

    /// Writes this shard's file, and reads the others' again.
    void save();

private:
    [[nodiscard]] std::string path() const;
    void read_folder();

    std::string folder_;
    bada55::Description search_;
    bada55::Shard shard_;
    uint64_t next_;
    std::vector<bada55::Find> finds_;
    io::Descriptor lock_;
};

}  // namespace lanewise::cli
