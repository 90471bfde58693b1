// Multiples by secret scalars in G1, G2 and GT. Time depends on no value.
//
// An endomorphism multiplies by some lambda, so a scalar is cut into `rank` short ones, for the powers of
// lambda (Gallant, Lambert and Vanstone; Galbraith, Lin and Scott). They share their doublings.
#pragma once

#include "crypto/pairing/kernels.hpp"

namespace lanewise::bn {

/// digit(lane) times what the table has the first eight multiples of.
template <class F, class Group, class Digit>
LANEWISE_INLINE typename Group::Member look_up(const Group& group, const typename Group::Member* table,
                                               Digit digit) {
    typename Group::Member picked = group.identity();
    const auto copy_if = [&](const typename Group::Member& other, auto mask) LANEWISE_INLINE_LAMBDA {
        const auto masks = F::masks(mask);
        for (size_t i = 0; i < std::extent_v<decltype(other.c)>; ++i) {
            F::copy_if(masks.lane, picked.c[i], other.c[i]);
        }
    };
    const auto sign = [&](size_t lane) LANEWISE_INLINE_LAMBDA { return ct::bit_mask(digit(lane) >> 63); };
    for (size_t i = 0; i < 8; ++i) {
        copy_if(table[i], [&](size_t lane) LANEWISE_INLINE_LAMBDA {
            return ct::equal_mask((digit(lane) ^ sign(lane)) - sign(lane), i + 1);
        });
    }
    copy_if(group.inverse(picked), sign);
    return picked;
}

/// The scalars are one for each lane.
template <class F, class Group>
typename Group::Member multiple(const Group& group, const typename Group::Member& base,
                                const Digits* scalars) {
    using Member = typename Group::Member;
    Member table[8];
    table[0] = base;
    for (size_t i = 1; i < 8; ++i) {
        table[i] = table[i % 2 == 1 ? i / 2 : i - 1];
        i % 2 == 1 ? group.twice(table[i]) : group.add(table[i], base);
    }

    constexpr size_t length = Digits::length(Group::rank);
    Member sum = group.identity();
    for (size_t place = length; place-- > 0;) {
        for (size_t i = 0; i < 4 && place + 1 < length; ++i) {
            group.twice(sum);
        }
        // Horner's rule in the endomorphism, which spares a table for each of its powers.
        Member column;
        for (size_t part = Group::rank; part-- > 0;) {
            const Member picked = look_up<F>(group, table, [&](size_t lane) LANEWISE_INLINE_LAMBDA {
                return static_cast<uint64_t>(int64_t{scalars[lane].digit[part * length + place]});
            });
            if (part + 1 == Group::rank) {
                column = picked;
            } else {
                column = group.image(column);
                group.add(column, picked);
            }
        }
        group.add(sum, column);
    }
    return sum;
}

}  // namespace lanewise::bn
