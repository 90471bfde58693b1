// Sends the device the words of input.hex, and prints each word that comes back, with its cycle.
//
// Each side moves in so many cycles of 256, at random. No word is taken before the cycle DEAF_UNTIL. If RESET_AT is
// not 0, the device is reset for that one cycle, and the input goes on from the word RESUME_AT. Its count of passes
// starts at PASSES.
`default_nettype none

module device_bench #(
    parameter K = 32, U = 4, CORES = 1, LOG_R = 3, D = 4, LOG_FIFO = 9,
    parameter WORDS = 1, CYCLES = 1000, REPLY_WORDS = -1,
    parameter IN_SHARE = 256, OUT_SHARE = 256, DEAF_UNTIL = 0, RESET_AT = 0, RESUME_AT = 0, PASSES = 0
);
    reg     [63:0] words[0:WORDS-1];
    reg            clock = 0, in_moves = 0, out_moves = 0;
    integer        cycle = 0, sent = 0, received = 0;

    wire           reset = cycle == 0 || cycle == RESET_AT;
    wire           in_valid = !reset && in_moves && sent < WORDS;
    wire           out_ready = !reset && out_moves && cycle >= DEAF_UNTIL;
    wire           in_ready, out_valid;
    wire    [63:0] out_word;

    rho_device #(.K(K), .U(U), .CORES(CORES), .LOG_R(LOG_R), .D(D), .LOG_FIFO(LOG_FIFO)) device (
        .clock(clock), .reset(reset), .in_valid(in_valid), .in_ready(in_ready), .in_word(words[sent]),
        .out_valid(out_valid), .out_ready(out_ready), .out_word(out_word));

    initial $readmemh("input.hex", words);
    initial forever #1 clock = !clock;
    initial #2 if (PASSES != 0) device.passes = {32'd0, PASSES[31:0]};

    always @(posedge clock) begin
        cycle     <= cycle + 1;
        in_moves  <= ($random & 255) < IN_SHARE;
        out_moves <= ($random & 255) < OUT_SHARE;
        if (reset) sent <= cycle == 0 ? 0 : RESUME_AT;
        if (in_valid && in_ready) sent <= sent + 1;
        if (!reset && ^{in_ready, out_valid} === 1'bx) $display("a handshake is undefined");
        if (out_valid && out_ready) begin
            $display("%0d %h", cycle, out_word);
            received <= received + 1;
        end
        if (cycle == CYCLES || received == REPLY_WORDS) $finish;
    end
endmodule
