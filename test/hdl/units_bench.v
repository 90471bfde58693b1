// Gives the arithmetic units one line "x y" of input.hex at each tick, and prints "x+y x-y x*y 1/x" for it.
`include "rho_latency.vh"
`default_nettype none

module units_bench #(
    parameter K = 32,
    parameter T = 8,
    parameter [K-1:0] P = 3,
    parameter CASES = 1
);
    reg     [K-1:0] operands[0:2*CASES-1];
    reg     [K-1:0] sums[0:CASES-1], differences[0:CASES-1], products[0:CASES-1];
    reg             clock = 0;
    integer         cycle = 0;

    wire            tick = cycle % T == T - 1;
    wire    [31:0]  ticks = cycle / T;
    wire    [K-1:0] x = operands[2*ticks];
    wire    [K-1:0] y = operands[2*ticks+1];
    wire    [K-1:0] sum, difference, product, inverse;
    wire    [31:0]  done = ticks - `RHO_INVERTER_TICKS(K, T);

    rho_adder #(.K(K)) add (.clock(clock), .tick(tick), .p(P), .subtract(1'b0), .x(x), .y(y), .result(sum));
    rho_adder #(.K(K)) sub (.clock(clock), .tick(tick), .p(P), .subtract(1'b1), .x(x), .y(y), .result(difference));
    rho_multiplier #(.K(K), .T(T)) multiply (.clock(clock), .tick(tick), .p(P), .x(x), .y(y), .product(product));
    rho_inverter #(.K(K), .T(T)) invert (.clock(clock), .tick(tick), .p(P), .a(x), .inverse(inverse));

    initial $readmemh("input.hex", operands);
    initial forever #1 clock = !clock;

    always @(posedge clock) begin
        cycle <= cycle + 1;
        if (tick) begin
            sums[ticks-1]                          <= sum;
            differences[ticks-1]                   <= difference;
            products[ticks-`RHO_MULTIPLIER_TICKS(K, T)] <= product;
            if (done < CASES) $display("%h %h %h %h", sums[done], differences[done], products[done], inverse);
            if (done == CASES) $finish;
        end
    end
endmodule
