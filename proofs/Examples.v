(* The rules, tried by computation: single moves, and games that other programs decided. *)

From Coq Require Import String List NArith ZArith.
From Stackloop Require Import Rules Orbits Checker Theorems Code.
Import ListNotations.

(* A board of one row. On its second cell, piece 1 lies on piece 3 and under piece 2. *)
Definition stacked (r : rule_set) (row : list colour) : game :=
  Game r [row] [Piece 1 (1, 2)%Z 1 Right; Piece 2 (1, 2)%Z 2 Up; Piece 3 (1, 2)%Z 0 Down].
Definition first_move (g : game) : state := move g (start g) 1.

Example white_keeps_the_order : first_move (stacked P17837 [White; White; White]) =
  [Piece 1 (1, 3)%Z 0 Right; Piece 2 (1, 3)%Z 1 Up; Piece 3 (1, 2)%Z 0 Down].
Proof. reflexivity. Qed.

Example red_reverses_it_after_a_bounce : first_move (stacked P17837 [Red; White; Blue]) =
  [Piece 1 (1, 1)%Z 1 Left; Piece 2 (1, 1)%Z 0 Up; Piece 3 (1, 2)%Z 0 Down].
Proof. reflexivity. Qed.

Example a_blocked_mover_stays_reversed : first_move (stacked P17837 [Blue; White]) =
  [Piece 1 (1, 2)%Z 1 Left; Piece 2 (1, 2)%Z 2 Up; Piece 3 (1, 2)%Z 0 Down].
Proof. reflexivity. Qed.

Example only_the_bottom_moves_under_17780 :
  let g := stacked P17780 [White; White; White] in first_move g = start g.
Proof. reflexivity. Qed.

Local Open Scope N_scope.

Definition has_outcome (g : game) (claim : outcome) : Prop :=
  match claim with
  | Ends t => ends_on g t
  | Loops tail period _ => loops_for_ever g /\ has_tail_and_period g tail period
  end.

(* Runs the checker, with the figures of a certificate that follow from its outcome. *)
Definition check_outcome (g : game) (claim : outcome) : verdict :=
  match claim with
  | Ends t => check g claim (if t <=? 1000 then Z.of_N t else -1) "play" t
  | Loops tail period groups =>
    let longest := fold_right N.max 0 (map snd groups) in
    check g claim (-1) (if period =? longest then "hash" else "groups") (tail + longest)
  end.

Lemma by_checker r code claim :
  option_map (fun g => check_outcome g claim) (read_code r code) = Some Valid ->
  exists g, read_code r code = Some g /\ has_outcome g claim.
Proof.
  destruct (read_code r code) as [g|]; [|discriminate]. intros [= accepted]. exists g.
  destruct claim; simpl.
  - apply accepted_ending_is_true in accepted. tauto.
  - apply accepted_loop_is_true in accepted. tauto.
Qed.

Definition has_outcomes (code : string) (under_17780 under_17837 : outcome) : Prop :=
  (exists g, read_code P17780 code = Some g /\ has_outcome g under_17780) /\
  (exists g, read_code P17837 code = Some g /\ has_outcome g under_17837).

Definition group (pieces : list N) (period : N) : cycle := (map N.to_nat pieces, period).

(* The computation is left to `Qed`, so that it is done once. *)
Ltac by_computation := split; apply by_checker; vm_cast_no_check (eq_refl (Some Valid)).

Example longest_4x4 : has_outcomes
  "n4k4-00002020-22r21u42d33d"
  (Loops 4 6 [group [1; 3; 4] 6; group [2] 6])
  (Ends 1393).
Proof. by_computation. Qed.

Example ends_on_1000_under_17780 : has_outcomes
  "n12k10-p993a480c6g19064ki61a4a9pc0mh0q4qipd04a4319j99ei-91u71u78r75d8ar36d62r97u61l84u"
  (Ends 1000)
  (Ends 162).
Proof. by_computation. Qed.

Example ends_on_1001_under_17780 : has_outcomes
  "n12k10-99j4d30cq12fhm1k6m6i0i1i8df11pfehg8l1f4j6p0p6700-9ad6cr97ub3rbbl8bua2u98r2cr3cl"
  (Ends 1001)
  (Loops 1888 20 [group [1; 3] 1; group [2; 5; 6; 8] 20; group [4] 2; group [7] 2; group [9] 10;
    group [10] 2]).
Proof. by_computation. Qed.

Example late_end_k10_under_17780 : has_outcomes
  "n12k10-bg8em3o0egokc8o89n1aq8eck05c04406cmi9iq3de0393gk-25la6d46lacr8clccu19r34uc9d53l"
  (Ends 6128)
  (Loops 98 24 [group [1; 8] 8; group [2; 4] 8; group [3] 2; group [5] 8; group [6] 12;
    group [7] 2; group [9] 2; group [10] 4]).
Proof. by_computation. Qed.

Example late_end_k4_under_17780 : has_outcomes
  "n12k4-987qjm6jbmb4klfa19d631213j214dci0bja7afc90hcdc02-acd59r9ar75d"
  (Ends 13379)
  (Loops 1543 12 [group [1; 4] 1; group [2] 4; group [3] 12]).
Proof. by_computation. Qed.

Example long_period_under_17780 : has_outcomes
  "n12k10-40j1g003j010003a150330039423b0009095009060109909-bbd93ra8d66d55d37u54d24d45uccd"
  (Loops 11 7350420 [group [1] 22; group [2; 3; 4] 42; group [5; 9] 37; group [6] 20;
    group [7; 8] 43; group [10] 4])
  (Ends 282).
Proof. by_computation. Qed.

Example long_tail_under_17780 : has_outcomes
  "n12k4-0890312a01391100103g102913110q7030i6b11906509194-c9d1al51d5ar"
  (Loops 1761 482 [group [1] 2; group [2; 3; 4] 241])
  (Loops 0 5090 [group [1] 2; group [2] 10; group [3; 4] 1018]).
Proof. by_computation. Qed.

Example ends_on_1000_under_17837 : has_outcomes
  "n12k10-01100060900i0269022020010b49090i83730631040100i0-42lb5u12u68r82u5cd92d8bd22r31r"
  (Loops 48 624 [group [1; 5] 8; group [2] 2; group [3; 9] 12; group [4; 6; 8] 78; group [7] 4;
    group [10] 16])
  (Ends 1000).
Proof. by_computation. Qed.

Example ends_on_1001_under_17837 : has_outcomes
  "n12k10-0i9602h10000010i306ig06a0i202003j0j0509300240070-b9u24l44d6br26r53d32la6r49ub7r"
  (Ends 9)
  (Ends 1001).
Proof. by_computation. Qed.

Example ends_on_999_under_17837 : has_outcomes
  "n12k10-i1i3a1103cli0af000200300ii6601100000150f2h1c0993-86dc7l5bd66d38rbcd43l76l6ara8l"
  (Loops 188 132 [group [1; 4; 8] 4; group [2] 22; group [3; 6; 9] 22; group [5] 2; group [7] 12;
    group [10] 6])
  (Ends 999).
Proof. by_computation. Qed.

(* examples/late-end.txt *)
Example late_end_4x4_under_17837 : has_outcomes
  "n4k4-000io909-13r42r23l43u"
  (Loops 4 12 [group [1] 6; group [2; 3; 4] 4])
  (Ends 1170).
Proof. by_computation. Qed.

Example late_end_k10_under_17837 : has_outcomes
  "n12k10-6l69kio43h16ni33l3095cece45dn7mii749i01003l37120-4au55d26d4cdc6ub6lc8u56l72l11l"
  (Ends 52)
  (Ends 31052).
Proof. by_computation. Qed.

(* examples/long-period.txt *)
Example long_period_under_17837 : has_outcomes
  "n12k10-0f0a13ac603700n92b09g10f003k0310793000c900990909-94dc9d75d64ub1u7br74d78d91u16d"
  (Loops 16 4620 [group [1; 4; 7] 5; group [2] 14; group [3] 20; group [5; 9] 42; group [6] 2;
    group [8] 22; group [10] 6])
  (Loops 1 39020520 [group [1; 4; 7] 824; group [2] 14; group [3] 20; group [5; 9] 41;
    group [6] 2; group [8] 22; group [10] 6]).
Proof. by_computation. Qed.

Example long_tail_under_17837 : has_outcomes
  "n12k4-43039130i0039030k300233ca39ih030720000060c1933o0-48u71l89l6cd"
  (Ends 152)
  (Loops 56618 956 [group [1; 2; 3; 4] 956]).
Proof. by_computation. Qed.

Example all_blue : has_outcomes
  "n4k4-qiqiqiqi-11r22l33u44d"
  (Loops 0 2 [group [1] 2; group [2] 2; group [3] 2; group [4] 2])
  (Loops 0 2 [group [1] 2; group [2] 2; group [3] 2; group [4] 2]).
Proof. by_computation. Qed.

Example all_red : has_outcomes
  "n4k5-d9d9d9d9-11r12d22l32u44u"
  (Ends 5)
  (Loops 1 6 [group [1; 2; 3; 4] 6; group [5] 6]).
Proof. by_computation. Qed.

(* examples/corridors.txt *)
Example corridors : has_outcomes
  "n12k10-000000020008000q002q008q00qq02qq08qq0qqq8qqq8qqq-12r22r32r42r52r62r72r82r92ra2r"
  (Loops 0 55440 [group [1] 22; group [2] 20; group [3] 18; group [4] 16; group [5] 14;
    group [6] 12; group [7] 10; group [8] 8; group [9] 6; group [10] 4])
  (Loops 0 55440 [group [1] 22; group [2] 20; group [3] 18; group [4] 16; group [5] 14;
    group [6] 12; group [7] 10; group [8] 8; group [9] 6; group [10] 4]).
Proof. by_computation. Qed.
