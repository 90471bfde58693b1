// 2^(2K) / a modulo an odd prime p, for a below p, after RHO_INVERTER_TICKS(K, T). So it keeps Montgomery's form.
// Zero gives zero.
//
// This is Kaliski's algorithm, Miele's Algorithm 16, in a cascade of stages that each take T of its 2K iterations.
// Here u and v are signed, and their signs differ. It starts from u = p, v = -a, r = 0 and s = 1, and u stays odd:
//
//     v is even:                      v = v / 2                       r = 2 (r mod p)
//     u + v has the sign of v:        v = (u + v) / 2     s = r + s   r = 2 r
//     it has not:             u = v   v = (u + v) / 2     s = r + s   r = 2 s
//
// All on the right are old values, and zero counts as positive. After z iterations a r = -u 2^z and a s = -v 2^z
// modulo p. Until v is zero, |u| s + |v| r = p, so the reduction in the first line does nothing. From then on u = -1,
// and that line is Kaliski's second phase. So two adders suffice, with no comparator, no test for zero, no state
// machine and no final negation.
//
// |u v| halves in each iteration, while r and s at most double. Each stage is only as wide as that allows.
// If T does not divide 2K, zeros are put below a. The iterations that remove them leave r at zero.
`include "rho_latency.vh"
`default_nettype none

module rho_inverter #(
    parameter K = 131,
    parameter T = 9
) (
    input  wire         clock,
    input  wire         tick,
    input  wire [K-1:0] p,
    input  wire [K-1:0] a,
    output wire [K-1:0] inverse
);
    localparam STAGES = `RHO_QUOTIENT(2 * K, T);
    localparam PADDING = STAGES * T - 2 * K;

    // The bits of u and v in a stage, with the sign.
    function integer signed_bits(input integer index);
        signed_bits = 1 + (index == 0 ? K + PADDING : (STAGES - index) * T < K ? (STAGES - index) * T : K);
    endfunction

    // Those of r and s, up to the end of a stage.
    function integer cofactor_bits(input integer index);
        cofactor_bits = 1 + ((index + 1) * T - PADDING < K ? (index + 1) * T - PADDING : K);
    endfunction

    wire [K:0] minus_p = {1'b1, ~p[K-1:1], 1'b1};
    wire       hands_over = T == 1 || tick;

    genvar i;
    generate
        for (i = 0; i < STAGES; i = i + 1) begin : stage
            localparam N = signed_bits(i);
            localparam M = cofactor_bits(i);

            reg  [N-1:0] u, v;
            reg  [M-1:0] r, s;

            // verilator lint_off UNUSED
            wire [N-1:0] sum;
            wire         swaps = sum[N-1] != v[N-1];
            wire [N-1:0] next_u = swaps ? v : u;
            wire [N-1:0] next_v = {sum[N-1], sum[N-1:1]};

            // If p has more bits than r, then r is the lesser, whatever the carry says.
            wire [M:0]   total;
            wire         reduces = !v[0] && total[M] && (p >> M) == 0;
            wire [M-1:0] next_r = (swaps ? s : reduces ? total[M-1:0] : r) << 1;

            // s is always odd. Unless that is said, synthesis finds it out one stage at a time, which is very slow.
            wire [M-1:0] next_s = (v[0] ? total[M-1:0] : s) | 1;
            // verilator lint_on UNUSED

            rho_chain #(.N(N)) for_sum (.held(v), .chosen(v[0] ? u : {N{1'b0}}), .sum(sum));
            rho_chain #(.N(M + 1)) for_total (.held({1'b0, r}), .chosen({1'b0, v[0] ? s : minus_p[M-1:0]}), .sum(total));

            wire [N-1:0] given_u, given_v;
            wire [M-1:0] given_r, given_s;
            if (i == 0) begin : first
                assign given_u = {{PADDING + 1{1'b0}}, p};
                assign given_v = {-{1'b0, a}, {PADDING{1'b0}}};
                assign given_r = 0;
                assign given_s = 1;
            end else begin : later
                localparam GROWTH = M - cofactor_bits(i - 1);
                assign given_u = stage[i-1].next_u[N-1:0];
                assign given_v = stage[i-1].next_v[N-1:0];
                assign given_r = {{GROWTH{1'b0}}, stage[i-1].next_r};
                assign given_s = {{GROWTH{1'b0}}, stage[i-1].next_s};
            end

            // Within a stage u and s change by their clock enables, which cost no LUT.
            always @(posedge clock) begin
                if (hands_over || swaps) u <= hands_over ? given_u : v;
                if (hands_over || v[0]) s <= hands_over ? given_s : total[M-1:0];
                v <= hands_over ? given_v : next_v;
                r <= hands_over ? given_r : next_r;
            end
        end
    endgenerate

    rho_reducer #(.K(K)) reducer (.clock(clock), .tick(tick), .p(p), .x(stage[STAGES-1].next_r), .result(inverse));
endmodule

`default_nettype wire
