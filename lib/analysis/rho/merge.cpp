#include "analysis/rho/merge.hpp"

#include "base/fail.hpp"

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
                const Plan plan = block.payload.plan();
                Holdings& holdings = holdings_[block.subject.search];
                if (!holdings.plan) {
                    holdings.plan = plan;
                    holdings.first_file = reports_.size() - 1;
                }
                if (plan == holdings.plan) {
                    holdings.records += block.payload.haul().records.size();
                } else {
                    report.clash = {plan, *holdings.plan, holdings.first_file};
                }
            }
        });
    }
}

bool Merger::knows(const Search& search) const {
    return holdings_.contains(digest_of(search));
}

std::optional<Plan> Merger::plan_of(const Search& search) const {
    return knows(search) ? holdings_.at(digest_of(search)).plan : std::nullopt;
}

PointStore Merger::merge_part(const Campaign& campaign, const Subject& subject, uint64_t part, uint64_t parts,
                              std::optional<Integer>& answer) const {
    const Plan& plan = campaign.plan();
    PointStore store(memory_);
    std::vector<Record> unwritten;
    double unwritten_length = 0;
    const auto flush = [&] {
        const auto length = static_cast<uint64_t>(std::exchange(unwritten_length, 0));
        if (out_ != nullptr) {
            write_points(*out_, subject, plan, {length, length, unwritten});
        }
        unwritten.clear();
    };
    const auto take = [&](const Record& record, double length) {
        const std::optional<uint64_t> earlier = store.add(record, length);
        if (!earlier) {
            unwritten.push_back(record);
            unwritten_length += length;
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
            const Haul haul = block.payload.haul();
            const double length = haul.mean_length(plan);
            for (const Record& record : haul.records) {
                if (dlp::scramble(record.fingerprint) % parts == part) {
                    take(record, length);
                }
            }
        });
    }
    flush();
    return store;
}

std::optional<Integer> Merger::operator()(const Search& search) {
    const Subject subject = {instance_, digest_of(search)};
    const Holdings& holdings = holdings_.at(subject.search);
    std::optional<Integer> answer;
    for (const Integer& k : holdings.answers) {
        answer = !answer && search.is_answer(k) ? k : answer;
    }
    const Plan plan = holdings.plan ? *holdings.plan : make_plan(search, {}, std::nullopt);
    if (!honours(plan, search, {})) {
        fail(Fault::bad_input, "{}: its settings, {}, do not fit the instance", paths_[holdings.first_file],
             plan.flags());
    }
    const Campaign campaign(search, plan);
    Status status = {.expected = expected_steps(search, plan)};
    double length = 0;
    for (uint64_t part = 0, parts = 1 + holdings.records * PointStore::point_bytes / memory_; part < parts;
         ++part) {
        const PointStore store = merge_part(campaign, subject, part, parts, answer);
        status.points += store.size();
        length += store.length();
    }
    steps_ += status.length = status.steps = static_cast<uint64_t>(std::min(length, 0x1p63));
    if (!answer &&
        (search.is_sure || chance_of_missing(search, plan, length * length / 2) > negligible_chance)) {
        throw Interruption{status};
    }
    if (answer && out_ != nullptr) {
        write_block(*out_, BlockKind::answer, subject, Writer().integer(*answer));
    }
    return answer;
}

}  // namespace lanewise::rho
