// Gathers words of 64 bits into packets: a header, and four numbers of K bits, each with its lowest word first.
`default_nettype none

module rho_receiver #(
    parameter K = 131
) (
    input  wire           clock,
    input  wire           reset,
    input  wire           word_valid,
    output wire           word_ready,
    input  wire [63:0]    word,
    output wire           packet_valid,
    input  wire           packet_ready,
    output wire [63:0]    header,
    output wire [4*K-1:0] numbers
);
    localparam PADDED = (K + 63) / 64 * 64;
    localparam integer WORDS = 1 + 4 * PADDED / 64;
    localparam BITS = $clog2(WORDS + 1);

    reg [64*WORDS-1:0] words;
    reg [BITS-1:0]     count;

    assign packet_valid = count == WORDS[BITS-1:0];
    assign word_ready   = !packet_valid;
    assign header       = words[63:0];
    assign numbers      = {words[64+3*PADDED+:K], words[64+2*PADDED+:K], words[64+PADDED+:K], words[64+:K]};

    always @(posedge clock) begin
        if (word_valid && word_ready) begin
            words <= {word, words[64*WORDS-1:64]};
            count <= count + 1'b1;
        end
        if (reset || (packet_valid && packet_ready)) count <= 0;
    end
endmodule

`default_nettype wire
