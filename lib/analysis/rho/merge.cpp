#include "analysis/rho/merge.hpp"

#include "analysis/rho/point_store.hpp"

namespace lanewise::rho {

Merger::Merger(const dlp::Instance& instance, std::vector<std::string> paths, uint64_t memory, Sink* out)
    : instance_(digest_of(instance)), paths_(std::move(paths)), memory_(memory), out_(out) {
    for (const std::string& path : paths_) {
        FileReport& report = reports_.emplace_back();
        report.scan = scan_file(path, [&](Block block) {
            if (block.subject.instance != instance_) {
                ++report.foreign_blocks;
            } else if (block.kind == BlockKind::answer) {
                holdings_[block.subject.search].answers.push_back(block.payload.integer());
            } else if (block.kind == BlockKind::points) {
                uint64_t& records = holdings_[block.subject.search].records[block.payload.plan()];
                records += block.payload.rest().size() / 2;
            }
        });
    }
}

bool Merger::knows(const Search& search) const {
    return holdings_.contains(digest_of(search));
}

size_t Merger::count_plans(const Search& search) const {
    return knows(search) ? holdings_.at(digest_of(search)).records.size() : 0;
}

uint64_t Merger::merge_part(const Campaign& campaign, const Subject& subject, uint64_t part, uint64_t parts,
                            std::optional<Integer>& answer) const {
    const Plan& plan = campaign.plan();
    PointStore store(memory_);
    std::vector<Record> unwritten;
    const auto flush = [&] {
        if (out_ != nullptr) {
            write_points(*out_, subject, plan, unwritten.size() * plan.trail_steps(), unwritten);
        }
        unwritten.clear();
    };
    const auto take = [&](const Record& record) {
        const std::optional<uint64_t> earlier = store.add(record);
        if (!earlier) {
            unwritten.push_back(record);
        } else if (*earlier != record.seed && !answer) {
            answer = campaign.resolve(*earlier, record.seed);
        }
        if (unwritten.size() == block_records) {
            flush();
        }
    };
    for (const std::string& path : paths_) {
        scan_file(path, [&](Block block) {
            if (block.subject != subject || block.kind != BlockKind::points || block.payload.plan() != plan) {
                return;
            }
            (void)block.payload.word();
            for (const Record& record : block.payload.records()) {
                if (dlp::scramble(record.fingerprint) % parts == part) {
                    take(record);
                }
            }
        });
    }
    flush();
    return store.size();
}

std::optional<Integer> Merger::operator()(const Search& search) {
    const Subject subject = {instance_, digest_of(search)};
    const Holdings& holdings = holdings_.at(subject.search);
    std::optional<Integer> answer;
    for (const Integer& k : holdings.answers) {
        answer = !answer && search.is_answer(k) ? k : answer;
    }
    Status furthest{};
    double chance = 1;
    for (const auto& [plan, records] : holdings.records) {
        const Campaign campaign(search, plan);
        const uint64_t parts = 1 + records * PointStore::point_bytes / memory_;
        uint64_t points = 0;
        for (uint64_t part = 0; part < parts; ++part) {
            points += merge_part(campaign, subject, part, parts, answer);
        }
        const uint64_t steps = points * plan.trail_steps();
        steps_ += steps;
        if (steps >= furthest.steps) {
            furthest = {expected_steps(search, plan), steps, 0, points};
        }
        chance *=
            chance_of_missing(search, plan, static_cast<double>(points) * static_cast<double>(points) / 2);
    }
    if (!answer && (search.is_sure || chance > negligible_chance)) {
        throw Interruption{furthest};
    }
    if (answer && out_ != nullptr) {
        write_block(*out_, BlockKind::answer, subject, Writer().integer(*answer));
    }
    return answer;
}

}  // namespace lanewise::rho
