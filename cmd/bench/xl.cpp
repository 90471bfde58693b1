// Quadratic systems with twice as many equations as variables.
#include "analysis/xl/exhaustive.hpp"
#include "analysis/xl/krylov.hpp"
#include "analysis/xl/solver.hpp"
#include "bench/harness.hpp"

namespace lanewise::bench {
namespace {

struct Planted {
    xl::Random random;
    xl::Point point;
    xl::System system;

    Planted(size_t order, size_t variables)
        : point(xl::random_point(xl::field_of(order), variables, random)),
          system(xl::planted_system(xl::field_of(order), 2 * variables, point, random)) {}
};

class Solving {
public:
    Solving(size_t order, size_t variables)
        : planted_(order, variables),
          plan_(*xl::make_plan(xl::field_of(order), variables, 2 * variables, wishes_)) {}

    void run() {
        require(xl::solve(planted_.system, wishes_, plan_, {}).solutions == std::vector(1, planted_.point),
                our_name);
    }

private:
    Planted planted_;
    xl::Wishes wishes_ = {xl::Method::xl};
    xl::Plan plan_;
};

/// The Macaulay matrix of degree 5 in 20 variables, times 64 vectors.
class Multiplying {
public:
    explicit Multiplying(size_t order)
        : reduced_(Planted(order, 20).system),
          matrix_({order == 2, 20, 40, xl::count_leaders(reduced_.system, reduced_.pivots), 5}),
          krylov_(matrix_, reduced_.system, xl::strip, solo(), 1),
          slice_(krylov_.start(0)) {}

    void run() {
        slice_.terms.clear();
        krylov_.advance({&slice_, 1});
    }

private:
    xl::Reduced reduced_;
    xl::Macaulay matrix_;
    xl::Krylov krylov_;
    xl::Slice slice_;
};

class Searching {
public:
    static constexpr size_t variables = 28;

    void run() {
        bool is_found = false;
        search_.run(0, [&](const xl::Point& point) {
            is_found |= point == planted_.point;
            return true;
        });
        require(is_found, our_name);
    }

private:
    Planted planted_ = {2, variables};
    xl::Exhaustive search_{planted_.system};
};

}  // namespace

void add_xl_cases(std::vector<Case>& cases) {
    for (const size_t order : {2, 16, 31, 256}) {
        const std::string prefix = "mq-gf" + std::to_string(order);
        const size_t variables = order == 2 ? 26 : 14;
        cases.push_back(
            peerless_case(prefix + "/xl-n" + std::to_string(variables), 1, &Solving::run, order, variables));
        cases.push_back(peerless_case(prefix + "/product-n20", 1, &Multiplying::run, order));
    }
    cases.push_back(peerless_case("mq-gf2/fes-n28", 1, &Searching::run));
}

}  // namespace lanewise::bench
