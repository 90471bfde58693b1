// What is built on either field of sliced_field.hpp and interleaved_field.hpp.
#pragma once

#include "crypto/pairing/parameters.hpp"
#include "crypto/pairing/row.hpp"

namespace lanewise::bn {

template <class Layout>
class Field : public Layout {
public:
    using Element = typename Layout::Element;
    using Wide = typename Layout::Wide;
    using Layout::degree, Layout::lanes;

    /// One for each lane.
    struct Masks {
        uint64_t lane[lanes];
    };

    const Parameters& curve;
    Element one;

    explicit Field(const Parameters& parameters) : Layout(parameters), curve(parameters) {
        const Numbers<degree> number = {{{{1}}}};
        load_constants(&one, 1, number.at);
    }

    template <class Mask>
    LANEWISE_INLINE static Masks masks(Mask mask) {
        Masks all;
        for (size_t lane = 0; lane < lanes; ++lane) {
            all.lane[lane] = mask(lane);
        }
        return all;
    }

    /// From the numbers at place(lane).
    template <class Place>
    LANEWISE_INLINE void load_lanes(Element* out, size_t count, Place place) const {
        const Number* numbers[lanes];
        for (size_t lane = 0; lane < lanes; ++lane) {
            numbers[lane] = place(lane);
        }
        this->load(out, count, numbers);
    }

    /// The same in every lane.
    LANEWISE_INLINE void load_constants(Element* out, size_t count, const Number* numbers) const {
        load_lanes(out, count, [&](size_t /*lane*/) LANEWISE_INLINE_LAMBDA { return numbers; });
    }

    template <size_t N>
    LANEWISE_INLINE void load_items(Element* out, const Numbers<N>* items) const {
        load_lanes(out, N / degree, [&](size_t lane) LANEWISE_INLINE_LAMBDA { return items[lane].at; });
    }

    template <size_t N>
    LANEWISE_INLINE void store_items(Numbers<N>* items, const Element* in) const {
        Number* numbers[lanes];
        for (size_t lane = 0; lane < lanes; ++lane) {
            numbers[lane] = items[lane].at;
        }
        this->store(numbers, in, N / degree);
    }

    [[nodiscard]] Masks is_zero(const Element& a) const {
        Numbers<degree> numbers[lanes];
        store_items(numbers, &a);
        return masks([&](size_t lane) LANEWISE_INLINE_LAMBDA { return zero_mask(numbers[lane]); });
    }

    void product(Element& out, const Element& a, const Element& b) const {
        Wide wide;
        this->multiply(wide, a, b);
        this->reduce(out, wide);
    }

    /// a b and c d.
    void products(Element& first, const Element& a, const Element& b, Element& second, const Element& c,
                  const Element& d) const {
        Wide wide[2];
        this->multiply(wide[0], a, b);
        this->multiply(wide[1], c, d);
        this->reduce(first, wide[0], second, wide[1]);
    }

    /// Zero stays.
    void invert(Element& a) const {
        Element norm = a;
        if constexpr (degree == 2) {
            this->conjugate(a);
            product(norm, norm, a);
        }
        Numbers<degree> numbers[lanes];
        store_items(numbers, &norm);
        for (Numbers<degree>& number : numbers) {
            number.at[0] = inverse(number.at[0], curve.p);
        }
        load_items(degree == 2 ? &norm : &a, numbers);
        if constexpr (degree == 2) {
            product(a, a, norm);
        }
    }
};

}  // namespace lanewise::bn
