#include "analysis/rho/crew.hpp"

#include <atomic>
#include <thread>

#include "base/threads.hpp"

namespace lanewise::rho {

std::span<const uint64_t> share_of(const Campaign& campaign, std::span<const uint64_t> saved, size_t index,
                                   size_t count) {
    const size_t size = saved_head + walker_words(campaign);
    const auto edge = [&](size_t i) { return saved.size() / size * i / count * size; };
    return saved.subspan(edge(index), edge(index + 1) - edge(index));
}

std::vector<uint64_t> work_shift(const Course& course, const Shift& shift, const EngineMaker& maker,
                                 const std::function<bool(const Haul&)>& deliver,
                                 const std::function<bool()>& poll) {
    const size_t herds = shift.pace.herds;
    std::vector<std::vector<uint64_t>> saved;
    for (size_t index = 0; index < herds; ++index) {
        const std::span<const uint64_t> share = share_of(course.campaign, shift.saved, index, herds);
        saved.emplace_back(share.begin(), share.end());
    }
    std::atomic<size_t> next = 0;
    std::atomic<bool> going = true;
    const auto walk = [&, caller = std::this_thread::get_id()] {
        const size_t index = next++;
        Herd herd(course, shift.pace, dlp::scramble(dlp::scramble(shift.nonce) + index), saved[index], maker);
        while (going) {
            Harvest harvest;
            herd.run(harvest);
            if (!deliver(harvest) || (std::this_thread::get_id() == caller && !poll())) {
                going = false;
            }
        }
        saved[index].clear();
        herd.save(saved[index]);
    };
    run_on_threads(static_cast<unsigned>(herds), [&] {
        try {
            walk();
        } catch (...) {
            going = false;
            throw;
        }
    });
    std::vector<uint64_t> all;
    for (const std::vector<uint64_t>& share : saved) {
        all.insert(all.end(), share.begin(), share.end());
    }
    return all;
}

}  // namespace lanewise::rho
