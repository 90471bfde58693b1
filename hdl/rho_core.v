// Miele's single-pipeline multi-walk core (5.2.2): a ring with one walk in each stage. In a lap, a walk at R does
//
//     i = R.x mod r      N = R + (flag ? T_RED[i] : T_WALK[i]), negated if its y is even
//     if (!flag && N.x mod r == i) flag = 1;  else { R = N; flag = 0; }
//
// That is a pass. Coordinates are in Montgomery's form, and R = a G + b Q. A walk is {passes left, flag, b, a, y, x}.
// Each has its own count of passes, and leaves when that is spent, so there is no pause to swap two sets of walks.
//
// Nothing here ever waits. If a pass has something to report and the outbox is full, the pass is forgotten, and the
// walk takes it again in its next lap.
`include "rho_latency.vh"
`default_nettype none

module rho_core #(
    parameter K = 131,
    parameter T = 9,
    parameter LOG_R = 14,
    parameter D = 30
) (
    input  wire             clock,
    input  wire             reset,
    input  wire             tick,

    // These stay as they are while there are walks.
    input  wire [K-1:0]     p,
    input  wire [K-1:0]     order,
    input  wire [LOG_R-1:0] index_mask,
    input  wire [D-1:0]     mark_mask,

    // Two reads of the table at each tick, of {y, x} and of {d, c}. Each row comes in the next cycle only.
    output wire [LOG_R:0]   point_address,
    input  wire [2*K-1:0]   point_row,
    output wire [LOG_R:0]   factor_address,
    input  wire [2*K-1:0]   factor_row,

    input  wire             start_valid,
    output wire             start_ready,
    input  wire [4*K+32:0]  start,

    // {singular, spent, distinguished, walk}
    output wire             report_valid,
    input  wire             report_ready,
    output wire [4*K+35:0]  report,

    output reg              passed  // For one cycle after each pass that counts.
);
    localparam INVERT = `RHO_INVERTER_TICKS(K, T);
    localparam MULTIPLY = `RHO_MULTIPLIER_TICKS(K, T);
    localparam integer LAP = `RHO_LAP_TICKS(K, T);

    // Where a slot of the ring has its fields.
    localparam X = 0, Y = K, A = 2 * K, B = 3 * K, FLAG = 4 * K, LEFT = FLAG + 1, VALID = LEFT + 32, SLOT = VALID + 1;

    // verilator lint_off UNUSED
    function [LOG_R:0] address_of(input [SLOT-1:0] slot);
        address_of = {slot[FLAG], slot[X+:LOG_R] & index_mask};
    endfunction
    // verilator lint_on UNUSED

    // ---- The walks as they were. Each name says what the arithmetic has ready for that slot. ----

    reg  [SLOT-1:0] head, at_point, at_product, at_y3, tail;
    wire [SLOT-1:0] at_x3, before_product;

    rho_delay #(.WIDTH(SLOT), .TICKS(INVERT + 2 * MULTIPLY + 2)) to_x3 (
        .clock(clock), .reset(reset), .tick(tick), .in(at_point), .out(at_x3));
    rho_delay #(.WIDTH(SLOT), .TICKS(MULTIPLY)) to_product (
        .clock(clock), .reset(reset), .tick(tick), .in(at_x3), .out(before_product));

    always @(posedge clock) begin
        if (tick) begin
            at_point   <= head;
            at_product <= before_product;
            at_y3      <= at_product;
            tail       <= at_y3;
        end
    end

    // ---- The table's rows, kept until the tick ----

    reg             after_tick;
    reg  [4*K-1:0]  kept_rows;
    wire [K-1:0]    row_x, row_y, row_c, row_d;

    assign point_address = address_of(head);
    assign factor_address = address_of(before_product);
    assign {row_d, row_c, row_y, row_x} = T == 1 ? {factor_row, point_row} : kept_rows;

    always @(posedge clock) begin
        after_tick <= tick;
        if (after_tick) kept_rows <= {factor_row, point_row};
    end

    // ---- The chord: slope = dy / dx, x3 = slope^2 - (x + row_x), y3 = slope (x - x3) - y ----

    wire [K-1:0] dx, dy, x_sum, inverse, slope, square, x3, gap, product, y3;
    wire [K-1:0] late_dy, late_x_sum, late_slope;

    rho_adder #(.K(K)) for_dx (
        .clock(clock), .tick(tick), .p(p), .subtract(1'b1), .x(at_point[X+:K]), .y(row_x), .result(dx));
    rho_adder #(.K(K)) for_dy (
        .clock(clock), .tick(tick), .p(p), .subtract(1'b1), .x(at_point[Y+:K]), .y(row_y), .result(dy));
    rho_adder #(.K(K)) for_x_sum (
        .clock(clock), .tick(tick), .p(p), .subtract(1'b0), .x(at_point[X+:K]), .y(row_x), .result(x_sum));

    rho_inverter #(.K(K), .T(T)) for_inverse (.clock(clock), .tick(tick), .p(p), .a(dx), .inverse(inverse));
    rho_delay #(.WIDTH(K), .TICKS(INVERT)) dy_line (
        .clock(clock), .reset(reset), .tick(tick), .in(dy), .out(late_dy));
    rho_multiplier #(.K(K), .T(T)) for_slope (
        .clock(clock), .tick(tick), .p(p), .x(inverse), .y(late_dy), .product(slope));

    rho_multiplier #(.K(K), .T(T)) for_square (
        .clock(clock), .tick(tick), .p(p), .x(slope), .y(slope), .product(square));
    rho_delay #(.WIDTH(K), .TICKS(INVERT + 2 * MULTIPLY)) x_sum_line (
        .clock(clock), .reset(reset), .tick(tick), .in(x_sum), .out(late_x_sum));
    rho_adder #(.K(K)) for_x3 (
        .clock(clock), .tick(tick), .p(p), .subtract(1'b1), .x(square), .y(late_x_sum), .result(x3));

    rho_adder #(.K(K)) for_gap (
        .clock(clock), .tick(tick), .p(p), .subtract(1'b1), .x(at_x3[X+:K]), .y(x3), .result(gap));
    rho_delay #(.WIDTH(K), .TICKS(MULTIPLY + 2)) slope_line (
        .clock(clock), .reset(reset), .tick(tick), .in(slope), .out(late_slope));
    rho_multiplier #(.K(K), .T(T)) for_product (
        .clock(clock), .tick(tick), .p(p), .x(gap), .y(late_slope), .product(product));
    rho_adder #(.K(K)) for_y3 (
        .clock(clock), .tick(tick), .p(p), .subtract(1'b1), .x(product), .y(at_product[Y+:K]), .result(y3));

    // ---- The factors, and the negation map ----

    wire [K-1:0] a3, b3, new_x, new_y, new_a, new_b;
    wire         singular;

    rho_adder #(.K(K)) for_a3 (
        .clock(clock), .tick(tick), .p(order), .subtract(1'b0), .x(at_product[A+:K]), .y(row_c), .result(a3));
    rho_adder #(.K(K)) for_b3 (
        .clock(clock), .tick(tick), .p(order), .subtract(1'b0), .x(at_product[B+:K]), .y(row_d), .result(b3));

    rho_negator #(.K(K)) for_new_y (.clock(clock), .tick(tick), .p(p), .negate(!y3[0]), .x(y3), .result(new_y));
    rho_negator #(.K(K)) for_new_a (.clock(clock), .tick(tick), .p(order), .negate(!y3[0]), .x(a3), .result(new_a));
    rho_negator #(.K(K)) for_new_b (.clock(clock), .tick(tick), .p(order), .negate(!y3[0]), .x(b3), .result(new_b));
    rho_delay #(.WIDTH(K), .TICKS(MULTIPLY + 3)) x3_line (
        .clock(clock), .reset(reset), .tick(tick), .in(x3), .out(new_x));
    rho_delay #(.WIDTH(1), .TICKS(LAP - 3)) singular_line (
        .clock(clock), .reset(reset), .tick(tick), .in(dx == 0), .out(singular));

    // ---- The end of a lap ----

    // The delay lines have no reset, so what comes from them in the first lap is no walk.
    localparam LAP_BITS = $clog2(LAP + 1);
    reg  [LAP_BITS-1:0] stale;
    wire                valid = stale == 0 && tail[VALID];

    wire             repeats = !tail[FLAG] && ((new_x[LOG_R-1:0] ^ tail[X+:LOG_R]) & index_mask) == 0;
    wire             distinguished = !singular && !repeats && (new_x[LOG_R+:D] & mark_mask) == 0;
    wire             spent = !singular && tail[LEFT+:32] == 1;
    wire [VALID-1:0] next = singular ? tail[VALID-1:0] :
                            {tail[LEFT+:32] - 32'd1, repeats, repeats ? tail[FLAG-1:0] : {new_b, new_a, new_y, new_x}};

    wire             outbox_ready, inbox_valid;
    wire [VALID-1:0] inbox_walk;
    wire             reports = valid && (singular || spent || distinguished);
    wire             again = reports && !outbox_ready;
    wire             vacant = !valid || ((singular || spent) && outbox_ready);

    rho_mailbox #(.WIDTH(VALID)) inbox (
        .clock(clock), .reset(reset),
        .in_valid(start_valid), .in_ready(start_ready), .in(start),
        .out_valid(inbox_valid), .out_ready(tick && vacant), .out(inbox_walk));
    rho_mailbox #(.WIDTH(VALID + 3)) outbox (
        .clock(clock), .reset(reset),
        .in_valid(tick && reports), .in_ready(outbox_ready), .in({singular, spent, distinguished, next}),
        .out_valid(report_valid), .out_ready(report_ready), .out(report));

    always @(posedge clock) begin
        passed <= tick && valid && !singular && !again;
        if (tick) begin
            head <= vacant ? {inbox_valid, inbox_walk} : again ? tail : {1'b1, next};
            if (stale != 0) stale <= stale - 1'b1;
        end
        if (reset) begin
            passed <= 0;
            stale  <= LAP[LAP_BITS-1:0];
        end
    end
endmodule

`default_nettype wire
