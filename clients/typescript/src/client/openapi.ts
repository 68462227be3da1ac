// Written by `make openapi` from openapi.yaml. Do not edit.
export interface components {
    schemas: {
        /** @description How many can play. */
        PlayerRange: {
            /** @description The fewest. */
            min: number;
            /** @description The most. */
            max: number;
            /** @description How many do if the setup does not say. */
            default: number;
        };
        /** @description One option of a game. Its default is in the game's `defaults`. */
        GameOption: {
            /** @description Its name in `options`. */
            name: string;
            /** @description `integer` or `boolean`. */
            type: string;
            /** @description What it does. */
            description: string;
            /** @description The lowest value of an integer. */
            min?: number;
            /** @description The highest value of an integer. */
            max?: number;
        };
        /** @description A game's options. `GET /v1/games` has their meanings, ranges and defaults. */
        Options: {
            /** @description An option of `pool-challenge`, `pool-race`. */
            dice?: number;
            /** @description An option of `pool-challenge`. */
            record?: number;
            /** @description An option of `pool-challenge`. */
            attempts?: number;
            /** @description An option of `pool-race`, `sevens`. */
            target?: number;
            /** @description An option of `pool-race`. */
            finish_round?: boolean;
            /** @description An option of `duel-quick`, `duel-traditional`, `duel-advanced`. */
            confirm_crits?: boolean;
            /** @description An option of `duel-traditional`, `duel-advanced`. */
            fumble_rolls?: number;
            /** @description An option of `duel-advanced`. */
            easy_boosts?: boolean;
        };
        /** @description One kind of action. */
        GameAction: {
            /** @description The action's `type`. */
            type: string;
            /** @description What it does. */
            description: string;
            /** @description The other fields that it can have. */
            fields: string[];
            /** @description A list field of which `legal_moves` shows the whole, while any non-empty part is legal too. */
            any_part?: string;
            /** @description The fields that take text of your own. `legal_moves` shows only an example of them. */
            free_text?: string[];
        };
        /** @description One ruleset. */
        Game: {
            /** @description What a setup names as `game`. */
            id: string;
            /** @description Its name for people. */
            name: string;
            players: components["schemas"]["PlayerRange"];
            /** @description Its options, with their ranges. */
            options: components["schemas"]["GameOption"][];
            defaults: components["schemas"]["Options"];
            /** @description The kinds of action that it has. */
            actions: components["schemas"]["GameAction"][];
            /** @description Whether the lower score is the better, with the default options. A game need not say. */
            low_wins?: boolean;
            /** @description The rules, as paragraphs of plain text. */
            rules: string;
            /** @description True if the game keeps dice, cards or anything else from some seats. */
            hidden?: boolean;
            /** @description False if there is no advice for it. Absent otherwise. */
            advice?: boolean;
        };
        /** @description Every game that this service plays. */
        Catalogue: {
            /** @description The games. */
            games: components["schemas"]["Game"][];
        };
        /** @description What is wrong with one field. */
        FieldError: {
            /** @description The field, as a JSON pointer into the body. */
            pointer: string;
            /** @description What is wrong with it. */
            detail: string;
        };
        /** @description A column of a sheet's grid. */
        SheetColumn: {
            /** @description Its heading, which may be empty. */
            heading: string;
            /** @description How it was read: `rolls`, `faces`, `counts`, `name` for the die of each line, `none`, or `auto` where it is not settled. */
            role: string;
            /** @description Its first few cells. */
            cells: string[];
        };
        /** @description A die that was found in a sheet. */
        SheetDie: {
            /** @description What it is called. */
            name: string;
            /** @description Its sides, once they are settled. */
            sides?: number;
        };
        /** @description How to read a sheet: all of its fields but `text`. Lines and dice are numbered from 1. */
        SheetAnswer: {
            /** @description The sides of each die whose name does not give them, as `d20` does. */
            sides?: number;
            /**
             * @description Whether the figures are one die's rolls, counts, or a die in each column. One of `list`, `tally`, `columns`.
             * @example list
             */
            layout?: string;
            /** @description Each column's role, from the left: `rolls`, `faces`, `counts`, `name` for the die of each line, `none`, or `auto` where it is not settled. */
            columns?: string[];
            /** @description Each die's sides, in the order in which they were read. 0 goes by the sheet. */
            sizes?: number[];
            /** @description Lines to leave out. */
            skip_lines?: number[];
            /** @description Lines to read although they are unlike the rest. One with no figure names a die. */
            keep_lines?: number[];
            /** @description Dice whose cells are left out where they are no face of that die. */
            skip_odd?: number[];
            /** @description Dice whose figures are single rolls of one die of that size, however unlike that they look. */
            confirm?: number[];
        };
        /** @description One way to settle a doubt. Send the same `text` again with the fields of `answer`, which has earlier ones too. */
        SheetChoice: {
            /** @description The choice in plain words. */
            label: string;
            answer: components["schemas"]["SheetAnswer"];
        };
        /** @description How a sheet was read, or in a problem, how far it was read and what is in doubt. */
        SheetReading: {
            /** @description The grid. A lone line, or a line of faces with counts below, is a column. */
            columns: components["schemas"]["SheetColumn"][];
            /** @description The dice, in the order of `sizes`. */
            dice: components["schemas"]["SheetDie"][];
            /** @description In a problem: what was read and what is in doubt, in plain words. */
            question?: string;
            /** @description In a problem: the ways to go on. With none, the text or a field must change. */
            choices?: components["schemas"]["SheetChoice"][];
        };
        /** @description What a seat does. Take one from `legal_moves`; an unknown field is refused. */
        Action: {
            /** @description The kind of action, such as `roll`, `reroll`, `bank`, `throw` or `strike`. */
            type: string;
            /** @description The faces of the dice that it picks: in Dice Pool, those to throw again. */
            faces?: number[];
            /** @description Throwing Sevens: how many of the last throw's pairs to throw again. */
            rethrow_pairs?: number;
            /** @description The advanced duel: the die to add to the d20, 4 or 6. */
            boost?: number;
            /** @description Duels: the sides of the die to throw for damage, or to strike. */
            die?: number;
            /** @description On table dice: the faces that the real dice showed, in the order thrown. 0 is a d10's 10 and a d100's 100. */
            thrown?: number[];
            /** @description What it chooses by name, such as a category to score in: 1 to 40 of a-z, 0-9, `_` and `-`. */
            choice?: string;
            /** @description The tray: what to roll, such as `4d6kh3`. Free text of up to 200 characters. */
            notation?: string;
            /** @description The tray: what the roll is for. Free text of up to 100 characters; show it only as text. */
            label?: string;
            /** @description Up to eight whole numbers, such as a bid's count and face. Names are as a `choice`'s. */
            numbers?: {
                [key: string]: number;
            };
        };
        /** @description One meaning of a roll that can be read in several ways. */
        NotationChoice: {
            /** @description The actions to post to a tray, in order. */
            rolls: components["schemas"]["Action"][];
            /** @description The rolls in plain words, to show to the person. It never holds their label. */
            reading: string;
            /** @description The tools that read it so. `dicewright` is the tray's own notation. */
            dialects: string[];
            /** @description Present if the doubt is about the wording, which no tool settles: a text that says this plainly. Ask the person even if you know their tool. `dialects` is then for this text, and is empty if it needs none. */
            text?: string;
        };
        /** @description An error, as in RFC 9457. */
        Problem: {
            /** @description Always `about:blank`: `code` tells problems apart. */
            type: string;
            /** @description The name of the status. */
            title: string;
            /** @description The HTTP status. */
            status: number;
            /** @description What went wrong, for programs. A code never changes, and new ones may appear. */
            code: string;
            /** @description What went wrong, for people. */
            detail: string;
            /** @description The fields at fault. */
            errors?: components["schemas"]["FieldError"][];
            sheet?: components["schemas"]["SheetReading"];
            /** @description With `illegal_action`: what the seat may do. */
            legal_moves?: components["schemas"]["Action"][];
            /** @description With `more_dice_needed`: the sides of the next die. */
            sides?: number;
            /** @description With `stale_move`: how many moves have been made. */
            moves_made?: number;
            /** @description With `no_games_left`: the seat whose user has none. */
            seat?: number;
            /** @description With `ambiguous_notation`: each reading of the text. */
            choices?: components["schemas"]["NotationChoice"][];
        };
        /** @description A game to start. With no seed, a fresh one is drawn. */
        Setup: {
            /**
             * @description The game's id.
             * @example pool-challenge
             */
            game: string;
            /** @description How many seats there are. The default is the game's. */
            players?: number;
            options?: components["schemas"]["Options"];
            /** @description 1 to 256 bytes of text with no control character. Whoever knows it knows the dice. */
            seed?: string;
            /** @description None, or one for each seat, in seat order. */
            player_seeds?: string[];
            /** @description The players throw real dice and list them in each action. Such a game has no seed. */
            table_dice?: boolean;
        };
        /** @description Where the game stands. Which fields it has depends on the game, and another package's may add more. */
        Position: {
            /** @description The seat to move while the game runs. */
            seat: number;
            /** @description Pool and sevens: each seat's score. */
            scores?: number[];
            /** @description Pool and sevens: the faces in play, ascending; in sevens, the unpaired ones. */
            dice?: number[];
            /** @description `pool-challenge`: the score to beat. */
            record?: number;
            /** @description `pool-challenge`: the seat that holds the record, if any does. */
            holder?: number;
            /** @description `pool-challenge`: each seat's misses since the record last fell. */
            misses?: number[];
            /** @description Sevens: how many pairs the last throw made. */
            pairs?: number;
            /** @description Sevens: how often the seat has thrown in this turn. */
            throws?: number;
            /** @description Sevens: how often it may. */
            throw_limit?: number;
            /** @description Sevens: the seat that leads this round. */
            leader?: number;
            /** @description Duels: what comes next: `roll`, `damage` or `strike`. */
            phase?: string;
            /** @description Duels: for each seat, the sides of the dice that it has left, ascending. */
            damage_dice?: number[][];
            /** @description Duels: each seat's held points. */
            held?: number[];
            /** @description `duel-quick`: seat 0's d20, until seat 1 has rolled. */
            first_roll?: number;
            /** @description `duel-quick`: whether that is a critical hit or a fumble that stands. */
            first_stands?: boolean;
            /** @description `duel-quick`: whether another damage roll follows this one. */
            second_damage?: boolean;
            /** @description `duel-quick`: the die that the second damage roll must name. */
            same_die?: number;
            /** @description The other duels: the d20 rolls still to come in this turn. */
            rolls_left?: number;
            /** @description `duel-advanced`: each seat's unspent d4 boosts. */
            d4_boosts?: number[];
            /** @description `duel-advanced`: each seat's unspent d6 boosts. */
            d6_boosts?: number[];
            /** @description The tray: whether it has been ended. */
            ended?: boolean;
        };
        /** @description All that is needed to go on with a game. Hand it back as you got it. */
        State: {
            /**
             * @description The game's id.
             * @example pool-challenge
             */
            game: string;
            /** @description How many seats there are. */
            players: number;
            options: components["schemas"]["Options"];
            /** @description 1 to 256 bytes of text with no control character. Whoever knows it knows the dice. */
            seed?: string;
            /** @description None, or one for each seat, in seat order. */
            player_seeds?: string[];
            /** @description The players throw real dice and list them in each action. Such a game has no seed. */
            table_dice?: boolean;
            /** @description Pins the dice and the rules. It is 1, or 2 with `seen_as`. */
            format: number;
            /** @description How many moves have been made. */
            moves_made: number;
            position: components["schemas"]["Position"];
            /** @description `seat N` or `watcher`, if this is only what one of those sees of a running game that hides. Each hidden face is then 0, and no move can be made on it. */
            seen_as?: string;
        };
        /** @description One die, as thrown. */
        Roll: {
            /** @description How many sides the die has. */
            sides: number;
            /** @description What it showed, or 0 if you may not see that. */
            face: number;
            /** @description In a game that hides: the only seats that see it, ascending. Absent if everybody does. */
            seen_by?: number[];
            /** @description True if `seen_by` is empty. Without this, an empty `seen_by` counts as left out. */
            seen_by_nobody?: boolean;
        };
        /** @description One die of a tray's roll. */
        TrayDie: {
            /** @description What it shows. A Fate die shows -1, 0 or 1, and digits the number that they make. */
            face: number;
            /** @description `kept`, `dropped` or `rerolled`. Only a kept die counts. */
            status: string;
            /** @description What it counts in place of its face, after compounding, penetrating, `min` or `max`. */
            value?: number;
            /** @description The faces that compounding added to it, in order. */
            added?: number[];
            /** @description If it is read as digits: the face of each, in order. A 10 is read as 0. */
            digits?: number[];
            /** @description True if it made another die be thrown. */
            exploded?: boolean;
            /** @description True if it counts as a success. */
            success?: boolean;
            /** @description True if it takes a success away. */
            failure?: boolean;
        };
        /** @description Some dice, a whole number, or a sign such as `*`, `(` or `}kh1`, in a term of a tray's roll. */
        TrayPart: {
            /** @description The part, without spaces. */
            notation: string;
            /** @description What the dice or the number came to, before any group kept or dropped them. A sign has none. */
            value?: number;
            /** @description The sides of its dice. For digits, how many numbers they can make. */
            sides?: number;
            /** @description If its dice are read as digits: the sides of each digit's die. */
            digit_sides?: number[];
            /** @description Its dice, in the order thrown. */
            dice?: components["schemas"]["TrayDie"][];
            /** @description True if it is in a member that a group dropped. */
            dropped?: boolean;
        };
        /** @description What a tray's roll adds or subtracts: some dice, a whole number, or something made of `parts`. */
        TrayTerm: {
            /** @description The term, without spaces or a sign. */
            notation: string;
            /** @description 1 if it is added, and -1 if it is subtracted. */
            sign: number;
            /** @description What it comes to, such as the sum of the kept dice or the count of successes. */
            value: number;
            /** @description The sides of its dice. For digits, how many numbers they can make. */
            sides?: number;
            /** @description If its dice are read as digits: the sides of each digit's die. */
            digit_sides?: number[];
            /** @description Its dice, in the order thrown, unless it has `parts`. */
            dice?: components["schemas"]["TrayDie"][];
            /** @description The parts of a product, a group or a comparison, from left to right. */
            parts?: components["schemas"]["TrayPart"][];
        };
        /** @description Something that happened, with the figures behind it. Show `text` for a type that you do not know. */
        Event: {
            /** @description What happened, such as `roll`, `turn_end`, `strike`, `joined` or `game_over`. */
            type: string;
            /** @description The seat that it concerns. */
            seat: number;
            /** @description A line of English, in which each seat is written as `Seat N`. */
            text: string;
            /** @description In a session: the same line, with the name of each seat that has one. It is only ever text. */
            named_text?: string;
            /** @description The faces just thrown, in order. */
            thrown?: number[];
            /** @description The dice left: faces in pool and sevens, and the opponent's damage dice after a strike. */
            dice?: number[];
            /** @description The sum of `dice`. */
            sum?: number;
            /** @description How many dice showed a 1 and left the pool. */
            lost?: number;
            /** @description How many pairs the throw made. */
            pairs?: number;
            /** @description Their faces, two by two. */
            paired?: number[];
            /** @description What the turn scored. */
            score?: number;
            /** @description The seat's total, or that of a tray's roll. */
            total?: number;
            /** @description The terms of a tray's roll, from left to right. */
            terms?: components["schemas"]["TrayTerm"][];
            /** @description If a tray's roll compares two totals: the left one. `total` is then 1 if it passes, or 0. */
            compared?: number;
            /** @description A tray's roll in one line, such as `4d6kh3: 6 5 3 (1) = 14`. */
            line?: string;
            /** @description The label of a tray's roll. It is a player's own words, so show it only as text. */
            label?: string;
            /** @description The record. */
            record?: number;
            /** @description The seat's misses. */
            misses?: number;
            /** @description How often the other seats may throw in this round. */
            throw_limit?: number;
            /** @description What a duel's die showed. */
            face?: number;
            /** @description The sides of the boost die. */
            boost?: number;
            /** @description What the boost die showed. */
            bonus?: number;
            /** @description The lowest total that hits. */
            need?: number;
            /** @description Whether the roll hit. */
            hit?: boolean;
            /** @description Whether the critical hit or fumble was confirmed. */
            stands?: boolean;
            /** @description How many damage rolls the attack has. */
            damage_rolls?: number;
            /** @description How many d20 rolls the seat has. */
            rolls_left?: number;
            /** @description The sides of the damage die, or of the struck die. */
            die?: number;
            /** @description The seat's held points. */
            held?: number;
            /** @description The winning seats. */
            winners?: number[];
            /** @description Each seat's final score. */
            scores?: number[];
            /** @description Why the game ended. */
            reason?: string;
            /** @description The name of the player who joined. */
            name?: string;
            /** @description The id of the rematch. */
            session?: string;
            /** @description In a game that hides: the only seats that see it, ascending. Absent if everybody does. */
            seen_by?: number[];
            /** @description True if `seen_by` is empty. Without this, an empty `seen_by` counts as left out. */
            seen_by_nobody?: boolean;
        };
        /** @description How a game ended. */
        Result: {
            /** @description The winning seats, ascending. There may be none, or several. */
            winners: number[];
            /** @description Each seat's score. */
            scores: number[];
            /** @description `finished` or `move_limit`; in a session also `resigned`, `timeout`, `abandoned` or `cancelled`. */
            reason: string;
            /** @description The seat that resigned or ran out of time. */
            seat?: number;
        };
        /** @description A state, and what the move that led to it did. */
        Step: {
            state: components["schemas"]["State"];
            /** @description The seat to move. Absent when nobody is. */
            to_move?: number;
            /** @description Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too. A tray lists one example of a roll. */
            legal_moves: components["schemas"]["Action"][];
            /** @description The dice that this move threw, in order. */
            rolls: components["schemas"]["Roll"][];
            /** @description What happened, in order. */
            events: components["schemas"]["Event"][];
            result?: components["schemas"]["Result"];
            /** @description The hash that pins the seed, in a seeded game. */
            commitment?: string;
        };
        /** @description A state, and the action to take in it. */
        StepRequest: {
            state: components["schemas"]["State"];
            action: components["schemas"]["Action"];
        };
        /** @description A state, with or without its seed. */
        StateRequest: {
            state: components["schemas"]["State"];
        };
        /** @description A step, and who is to be shown it. */
        ObserveRequest: {
            step: components["schemas"]["Step"];
            /** @description The seat. Leave it out for a watcher. */
            seat?: number;
        };
        /** @description One move of a transcript. */
        Move: {
            /** @description At a lockstep table, for a move that threw: the house's share, which is its dice's seed. */
            house_share?: string;
            /** @description With `house_share`: each seat's share, as the player seeds. `-` is a seat that gave none. */
            shares?: string[];
            /** @description The seat that moved. */
            seat: number;
            action: components["schemas"]["Action"];
            /** @description The dice that it threw, in order. */
            rolls: components["schemas"]["Roll"][];
            /** @description True if the server moved for a player who ran out of time or resigned. */
            auto?: boolean;
        };
        /** @description A state, with or without its seed. */
        DescribeRequest: {
            state: components["schemas"]["State"];
            /** @description Up to 100 moves made since that state, as a transcript has them. The answer is for the position after them. */
            moves?: components["schemas"]["Move"][];
            /** @description Show all of a whole state of a game that hides, and not only what the seat to move sees. */
            revealed?: boolean;
        };
        /** @description A legal move, and what to call it. */
        LabelledMove: {
            action: components["schemas"]["Action"];
            /** @description The move in a few words. */
            label: string;
        };
        /** @description A die in play. */
        ShownDie: {
            /** @description What it shows. */
            face: number;
            /** @description How many sides it has, if the game says. */
            sides?: number;
            /** @description Whether it may be among the `faces` of a move of which any part is legal. */
            pickable: boolean;
            /** @description The seat that holds it, if the game says. */
            seat?: number;
            /** @description True if it lies face down. Its `face` is then 0. */
            hidden?: boolean;
        };
        /** @description A line of the table of scores. */
        ScoreRow: {
            /** @description What it counts. */
            name: string;
            /** @description What stands there for each seat. An empty cell is empty text. */
            cells: string[];
            action?: components["schemas"]["Action"];
            /** @description With `action`, a legal move that fills this line: what it would put in the mover's cell. */
            offer?: string;
        };
        /** @description One of a move's `numbers`. */
        PickedNumber: {
            /** @description Its name. */
            name: string;
            /** @description Each value that it has in some legal move, ascending. */
            values: number[];
        };
        /** @description The legal moves that differ only in their `numbers`. `labels` has each, and so says which values go together. */
        Picker: {
            action: components["schemas"]["Action"];
            /** @description What they have in common, in a few words. */
            label: string;
            /** @description What there is to pick, sorted by name. */
            numbers: components["schemas"]["PickedNumber"][];
        };
        /** @description A position that a frontend can draw without knowing the game. Its words are for people, and may change. */
        Description: {
            /** @description Each legal move, in the order of `legal_moves`. */
            labels: components["schemas"]["LabelledMove"][];
            /** @description The dice in play. */
            dice: components["schemas"]["ShownDie"][];
            /** @description The table of scores. */
            rows: components["schemas"]["ScoreRow"][];
            /** @description Whatever else a player needs to see, in a few words each. */
            notes: string[];
            /** @description Each seat's score. */
            scores: number[];
            /** @description Whether the lower score is the better. A game need not say. */
            low_wins?: boolean;
            /** @description Draw these in place of a button for each move that has `numbers`. */
            pickers?: components["schemas"]["Picker"][];
        };
        /** @description A setup, and the actions to play from its start. */
        ReplayRequest: {
            /**
             * @description The game's id.
             * @example pool-challenge
             */
            game: string;
            /** @description How many seats there are. The default is the game's. */
            players?: number;
            options?: components["schemas"]["Options"];
            /** @description 1 to 256 bytes of text with no control character. Whoever knows it knows the dice. */
            seed?: string;
            /** @description None, or one for each seat, in seat order. */
            player_seeds?: string[];
            /** @description The players throw real dice and list them in each action. Such a game has no seed. */
            table_dice?: boolean;
            /** @description The actions, in order. */
            actions: components["schemas"]["Action"][];
        };
        /** @description A seat that was put out while a locked move waited for its share. */
        Drop: {
            /** @description The locked move. */
            move: number;
            /** @description The seat. */
            seat: number;
        };
        /** @description A whole game, as far as it has gone. */
        Transcript: {
            /**
             * @description The game's id.
             * @example pool-challenge
             */
            game: string;
            /** @description How many seats there are. The default is the game's. */
            players?: number;
            options?: components["schemas"]["Options"];
            /** @description 1 to 256 bytes of text with no control character. Whoever knows it knows the dice. */
            seed?: string;
            /** @description None, or one for each seat, in seat order. */
            player_seeds?: string[];
            /** @description The players throw real dice and list them in each action. Such a game has no seed. */
            table_dice?: boolean;
            /** @description Pins the dice and the rules. It is 1, or 2 for a lockstep table, or 3 for a game that hides. */
            format: number;
            /** @description The hash that pins the seed, in a seeded game. */
            commitment?: string;
            /** @description Every move, in order. */
            moves: components["schemas"]["Move"][];
            /** @description At a lockstep table: the seats that were dropped, if any were. */
            drops?: components["schemas"]["Drop"][];
            result?: components["schemas"]["Result"];
            /** @description The id of the session that it was played in. */
            session?: string;
            /** @description The session's last promise, as a JWS. */
            promise?: string;
            /** @description The server's signed word on the moves and the result, as a JWS. */
            receipt?: string;
        };
        /** @description The last step of a replay, with the whole game. */
        Replay: {
            state: components["schemas"]["State"];
            /** @description The seat to move. Absent when nobody is. */
            to_move?: number;
            /** @description Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too. A tray lists one example of a roll. */
            legal_moves: components["schemas"]["Action"][];
            /** @description The dice that this move threw, in order. */
            rolls: components["schemas"]["Roll"][];
            /** @description What happened, in order. */
            events: components["schemas"]["Event"][];
            result?: components["schemas"]["Result"];
            /** @description The hash that pins the seed, in a seeded game. */
            commitment?: string;
            transcript: components["schemas"]["Transcript"];
        };
        /** @description A roll as a person typed or pasted it. */
        NotationRequest: {
            /** @description The roll, perhaps with a chat's prefix, a number of repeats and a comment. */
            text: string;
            /**
             * @description The tool whose meanings to take where the tools differ. One of `roll20`, `avrae`, `foundry`, `dice-maiden`, `dicewright`.
             * @example roll20
             */
            dialect?: string;
        };
        /** @description What a typed roll means. */
        NotationReading: {
            /** @description The actions to post to a tray, in order. */
            rolls: components["schemas"]["Action"][];
            /** @description The rolls in plain words, to show to the person. It never holds their label. */
            reading: string;
        };
        /** @description The dice of one move. */
        RollsRequest: {
            /** @description The game's seed. */
            seed: string;
            /** @description The game's player seeds, in seat order. */
            player_seeds?: string[];
            /** @description The move's number. The first is 1. */
            move: number;
            /** @description The sides of each die, in order. */
            sides: number[];
        };
        /** @description A move's dice, and how they follow from the seeds. */
        Working: {
            /** @description The dice. */
            rolls: components["schemas"]["Roll"][];
            /** @description The seed's commitment. */
            commitment: string;
            /** @description The HMAC key that the seeds give, in hex. */
            key: string;
            /** @description The HMAC blocks of this move that were needed, in hex. */
            blocks: string[];
            /** @description The bytes taken from them, in order. */
            bytes: number[];
            /** @description The places in `bytes`, from 0, of those skipped to keep the faces even. */
            skipped: number[];
        };
        /** @description A move as it was shown during play. A session's update will do; one that is not a move is passed over. */
        SeenMove: {
            /** @description At a lockstep table, for a move that threw: the house's share, which is its dice's seed. */
            house_share?: string;
            /** @description With `house_share`: each seat's share, as the player seeds. `-` is a seat that gave none. */
            shares?: string[];
            /** @description The move's number. The first is 1. */
            move?: number;
            /** @description The seat that moved. */
            seat?: number;
            action?: components["schemas"]["Action"];
            /** @description The dice that it threw. */
            rolls?: components["schemas"]["Roll"][];
            /** @description Whether it was made for the seat. */
            auto?: boolean;
            /** @description Whose view it was, while a game that hides went on: `seat N` or `watcher`. */
            seen_as?: string;
        };
        /** @description An Ed25519 public key, as a JWK. */
        PublicKey: {
            /** @description `OKP`. */
            kty: string;
            /** @description `Ed25519`. */
            crv: string;
            /** @description The key, in base64url. */
            x: string;
            /** @description Its RFC 7638 thumbprint. */
            kid?: string;
            /** @description `EdDSA`. */
            alg?: string;
            /** @description `sig`. */
            use?: string;
        };
        /** @description The keys that sign promises and receipts, as a JWKS. */
        KeySet: {
            /** @description The current key, then the retired ones. */
            keys: components["schemas"]["PublicKey"][];
        };
        /** @description A time limit on each move of a person. */
        Clock: {
            /** @description The time for one move. */
            seconds: number;
            /**
             * @description Whether the server then makes the move, or the seat resigns, as it must at a lockstep table. One of `move`, `resign`.
             * @default move
             * @example move
             */
            on_timeout?: string;
        };
        /** @description One seat at a table. */
        Seat: {
            /** @description Its number, from 0. */
            seat: number;
            /** @description Whether a person or a computer has it. */
            taken: boolean;
            /** @description The player's name, if one was given. */
            name?: string;
            /** @description The player's seed, if one was given. */
            player_seed?: string;
            /** @description The level of the computer that has it. */
            computer?: string;
            /** @description True if its player has resigned, or is out for running out of time. */
            resigned?: boolean;
            /** @description At an app's table, the app's id for the player. */
            user?: string;
            /** @description True if the app took the seat for its user. Its moves are then the app's word. */
            by_app?: boolean;
        };
        /** @description A table as a view showed it before the player drew a seed. The join must have named those seats' seeds. */
        SeenTable: {
            /** @description The game's id. */
            game: string;
            /** @description How many seats there are. */
            players: number;
            options: components["schemas"]["Options"];
            clock?: components["schemas"]["Clock"];
            /** @description True if it is a lockstep table. */
            lockstep?: boolean;
            /** @description Every seat. */
            seats: components["schemas"]["Seat"][];
        };
        /** @description A move that the player sent, and that was not refused. */
        SentMove: {
            /** @description The number that it would have. The first is 1. */
            move: number;
            action: components["schemas"]["Action"];
        };
        /** @description A move that is chosen and not yet thrown. It never changes, though `waiting_for` does. */
        Lock: {
            /** @description The move's number. The first is 1. */
            move: number;
            /** @description The seat that moves. */
            seat: number;
            action: components["schemas"]["Action"];
            /** @description The receipt's hash of the moves before it. */
            moves_hash: string;
            /** @description The commitment of the house's share. */
            house_commitment: string;
            /** @description Of each seat's share, by seat: `-` for a computer or a seat that is out. */
            commitments: string[];
            /** @description Only in a view: the seats whose shares have not come. It is no part of the lock. */
            waiting_for?: number[];
        };
        /** @description A position as a view showed it during play. */
        SeenPosition: {
            /** @description How many moves had been made. */
            moves_made: number;
            position: components["schemas"]["Position"];
            /** @description Whose view it was, in a game that hides: `seat N` or `watcher`. */
            seen_as?: string;
        };
        /** @description A proof: a transcript, and whatever the player kept. The more of that, the more can be proved. */
        VerifyRequest: {
            /**
             * @description The proof's format. It is 1.
             * @example 1
             */
            format?: number;
            transcript: components["schemas"]["Transcript"];
            /** @description The commitment from before the game. */
            commitment?: string;
            /** @description The player's seat. */
            seat?: number;
            /** @description The player's own seed. It needs `seat`. */
            player_seed?: string;
            /** @description The promise that the player got on joining a session. */
            promise?: string;
            /** @description The moves that the player saw. */
            seen?: components["schemas"]["SeenMove"][];
            keys?: components["schemas"]["KeySet"];
            table?: components["schemas"]["SeenTable"];
            /** @description How often the join was refused with `seeds_changed` before it was taken. */
            refused_joins?: number;
            /** @description True if the join asked for its seat. */
            picked_seat?: boolean;
            /** @description True if the seat was given up before the start. */
            left?: boolean;
            /** @description Every seat's seed, as shown at the start. */
            player_seeds?: string[];
            /** @description The moves that the player sent. */
            sent?: components["schemas"]["SentMove"][];
            /** @description At a lockstep table: the locks that the player answered. */
            locks?: components["schemas"]["Lock"][];
            /** @description The positions that the player saw. */
            positions?: components["schemas"]["SeenPosition"][];
            /** @description True if the player resigned. */
            resigned?: boolean;
            result?: components["schemas"]["Result"];
            /** @description The receipt that the player got at the end. */
            receipt?: string;
            /** @description The lies that the player's client caught during play, in its own words. */
            caught?: string[];
        };
        /** @description The key that signed a game. It is left out unless the signatures hold. */
        SignedBy: {
            /** @description The key's RFC 7638 thumbprint, as `/.well-known/jwks.json` lists it. */
            kid?: string;
            /** @description `this_server` for a key of the service that checks, `given` for one given beside the proof to an embedded checker, or `proof` if only the proof vouches for it, so that it may be anybody's. */
            known: string;
        };
        /** @description One finding. */
        Check: {
            /** @description What was checked, such as `commitment`, `dice`, `moves`, `result` or `receipt`. */
            name: string;
            /** @description `passed`, `failed` or `skipped`. */
            status: string;
            /** @description The finding, in plain words. */
            detail: string;
            /** @description The move at which it failed. */
            move?: number;
        };
        /** @description What a proof shows. */
        Verification: {
            /** @description `failed`, `unrevealed`, `consistent`, `committed` or `verified`, each proving more. For a game whose rules the service lacks, all but `failed` have `dice_` in front. */
            verdict: string;
            /** @description One sentence that says what the verdict comes to. Show this. */
            headline: string;
            /** @description Open codes for what is still somebody's word, gravest first: `everything`, `key`, `kept`, `ending`, `rules`, `dice`, `commitment`, `foresight`, `secrets`, `last_seed`, `moves`, `joins`, `deadline`, `others`. */
            on_trust: string[];
            signed_by?: components["schemas"]["SignedBy"];
            /** @description The first failure, or what is proved, in plain words. */
            summary: string;
            /** @description Every check. */
            checks: components["schemas"]["Check"][];
            /** @description The first move that is wrong. The first move is 1. */
            first_bad_move?: number;
            /** @description True if the transcript has no seed though it is due, or its receipt is dated too late. */
            overdue?: boolean;
            /** @description What is proved, in plain words. */
            proved: string[];
            /** @description What is not. */
            not_proved: string[];
        };
        /** @description A move, and its worth. */
        Candidate: {
            action: components["schemas"]["Action"];
            /** @description The move in a few words. */
            label?: string;
            /**
             * Format: double
             * @description Its worth to the seat to move, before its dice are thrown.
             */
            value: number;
            /** @description `best`, `worse`, or `close` for each of several moves that an estimate cannot tell from the best. Do not rank those that are `close`, or show their values side by side. */
            standing?: string;
        };
        /** @description How values that are not exact were made. */
        Estimate: {
            /** @description `turn_playouts`: this turn is played for what playouts of the later turns say each score is worth. `turn_choices`: the same, with the later turns worked out for a stock of ways to play them. `turn_forecast`: the same, with the turn's ends valued by the game's own forecast. `playouts`: each move is played out on the game's own rules. `imagined_playouts`: the same for a game that hides, in positions imagined from what the seat sees. */
            method: string;
            /** @description The method in plain words, with how it assumes that the players go on. */
            description: string;
            /** @description The level whose play the values stand for: `best` or `normal`. */
            assumes?: string;
            /** @description How many playouts stand behind each value. With the method `playouts`, 0 means that it is a guess. */
            playouts: number;
            /**
             * Format: double
             * @description How far any value may be from that of best play. It covers the method's bias and the sampling. With `imagined_playouts` it covers only the sampling, and the values are those of the play that it `assumes`.
             */
            margin?: number;
            /**
             * Format: double
             * @description Half the `margin`, so that two of them cover the bias too.
             */
            standard_error: number;
        };
        /** @description What each move is worth to the seat to move. */
        Advice: {
            /** @description What the values measure: `win_probability`, with a shared win split evenly, or `expected_score` for a lone player of a game that says which scores are good, or whose winning is not in doubt. */
            objective: string;
            /** @description True where the values are scores and the lower is the better. Otherwise it is left out. */
            low_wins?: boolean;
            /** @description Whether the values are those of best play by all. If not, `estimate` says more. */
            exact: boolean;
            /** @description The seat to move. */
            seat: number;
            /**
             * Format: double
             * @description The position's worth, which is that of the best move.
             */
            value: number;
            /** @description Its worth to each seat. Chances add up to 1, less the chance that nobody wins. */
            values?: number[];
            /**
             * Format: double
             * @description A power of ten, such as 0.01. Round the values to it before you show them: the further digits are noise.
             */
            precision?: number;
            best: components["schemas"]["Action"];
            /** @description True where nothing could be worked out, so that no value or margin should be shown. */
            guess?: boolean;
            /** @description True where `best` leads the built-in player's move by no more than the margin, which may be noise. Otherwise it is left out. */
            toss_up?: boolean;
            /** @description For an estimate, how good it is, in plain words. Show it with the values. */
            note?: string;
            /** @description The moves, the highest valued first. A pool lists only a few of its rerolls, and no other is better than the best of them. */
            candidates: components["schemas"]["Candidate"][];
            estimate?: components["schemas"]["Estimate"];
        };
        /** @description The rolls of one real die: `counts` or `faces`. How many to roll must have been decided beforehand. */
        RealDie: {
            /** @description What to call it, in 60 characters at most. */
            name?: string;
            /** @description How many sides it has. */
            sides: number;
            /** @description How often each face came up, from 1: one count for each side. */
            counts?: number[];
            /** @description Each roll, from 1 to `sides`. */
            faces?: number[];
        };
        /** @description Real dice as people type or save them: a list of rolls, a tally, or a CSV with a column for each die. */
        Sheet: {
            /** @description The sides of each die whose name does not give them, as `d20` does. */
            sides?: number;
            /**
             * @description Whether the figures are one die's rolls, counts, or a die in each column. One of `list`, `tally`, `columns`.
             * @example list
             */
            layout?: string;
            /** @description Each column's role, from the left: `rolls`, `faces`, `counts`, `name` for the die of each line, `none`, or `auto` where it is not settled. */
            columns?: string[];
            /** @description Each die's sides, in the order in which they were read. 0 goes by the sheet. */
            sizes?: number[];
            /** @description Lines to leave out. */
            skip_lines?: number[];
            /** @description Lines to read although they are unlike the rest. One with no figure names a die. */
            keep_lines?: number[];
            /** @description Dice whose cells are left out where they are no face of that die. */
            skip_odd?: number[];
            /** @description Dice whose figures are single rolls of one die of that size, however unlike that they look. */
            confirm?: number[];
            /** @description Up to 4,000,000 characters. */
            text: string;
        };
        /** @description Games to review, real dice to test, or both. The games need no seed, and may be unfinished. */
        ReviewRequest: {
            /** @description The games. */
            transcripts?: components["schemas"]["Transcript"][];
            /** @description Real dice. */
            dice?: components["schemas"]["RealDie"][];
            sheet?: components["schemas"]["Sheet"];
        };
        /** @description One real die's rolls, or one seat's rolls of one size of die over all the games. */
        DiceTest: {
            /** @description The seat that threw them, or that alone saw them. A real die has none. */
            seat?: number;
            /** @description A real die's name. */
            name?: string;
            /** @description How many sides the die has. */
            sides: number;
            /** @description How many rolls there were. */
            count: number;
            /** @description How often each face came up, from 1. */
            observed: number[];
            /**
             * Format: double
             * @description How often a fair die shows each face, on average.
             */
            expected: number;
            /** @description The lowest and the highest count. 19 fair dice in 20 keep all their faces within these. */
            band?: number[];
            /**
             * Format: double
             * @description Pearson's statistic. The verdict on a game's dice does not rest on it.
             */
            chi_square: number;
            /**
             * Format: double
             * @description At most the chance that a fair die gives evidence this strong. For a game's dice it holds for any way of stopping, and is 1 where a fair die explains the rolls as well as a crooked one.
             */
            p_value: number;
            /**
             * Format: double
             * @description The same, raised by Holm's method for the number of tests.
             */
            adjusted_p_value: number;
            /** @description `biased`, `looks_fair` or `too_few_rolls`. */
            verdict: string;
            /** @description Whether the die leans: it is not `biased`, but an ordinary test puts it below 1 in 20. */
            suspect?: boolean;
            /**
             * Format: double
             * @description With `looks_fair`, the largest bias that could have gone unseen: 0.25 is a face that comes up 25% too often. Any larger one is caught 9 times in 10.
             */
            unseen_bias?: number;
            /** @description The verdict in plain words. */
            summary: string;
        };
        /** @description A mistake: the `action` taken, and the `best` one. */
        Decision: {
            /** @description The move's number. The first is 1. */
            move: number;
            action: components["schemas"]["Action"];
            best: components["schemas"]["Action"];
            /**
             * Format: double
             * @description What the choice gave up.
             */
            cost: number;
            /**
             * Format: double
             * @description A power of ten, such as 0.01. Round the `cost` to it before you show it: the further digits are noise.
             */
            precision?: number;
            /** @description The `action` in a few words. */
            label?: string;
            /** @description The `best` one in a few words. */
            best_label?: string;
            /** @description The dice that were in play before the move, as its seat saw them. */
            dice?: components["schemas"]["ShownDie"][];
            /** @description What else was on the table, in a line. The figures of the seat that moved come first. */
            situation?: string;
        };
        /** @description One seat's game: `start + luck - mistakes + opponent_mistakes = end`. */
        SeatReview: {
            /** @description The seat. */
            seat: number;
            /**
             * Format: double
             * @description The game's worth to it before the first move.
             */
            start: number;
            /**
             * Format: double
             * @description What all the dice gave it, the others' too; below 0 if they took.
             */
            luck: number;
            /**
             * Format: double
             * @description The total cost of its own choices: 0 or more.
             */
            mistakes: number;
            /**
             * Format: double
             * @description What the other seats' choices gave it: 0 or more.
             */
            opponent_mistakes: number;
            /**
             * Format: double
             * @description The result: its share of the win, or its score. If unfinished, the last worth.
             */
            end: number;
            /** @description Its costliest choices, worst first; five at most. */
            worst_decisions: components["schemas"]["Decision"][];
        };
        /** @description What one move changed. */
        MoveReview: {
            /** @description The move's number. The first is 1. */
            move: number;
            /** @description The seat that moved. */
            seat: number;
            /** @description For each seat, the game's worth after the move. */
            values: number[];
            /**
             * Format: double
             * @description What the dice gave the seat that moved; below 0 if they took.
             */
            luck: number;
            /**
             * Format: double
             * @description What its choice gave up against the best move: 0 or more. One that would round to nothing is 0.
             */
            cost: number;
            /**
             * Format: double
             * @description Where the `cost` is an estimate, how far it may be wrong. A cost within that is given as 0.
             */
            margin?: number;
        };
        /** @description Luck and mistakes in one game. */
        GameReview: {
            /** @description The game's id. */
            game: string;
            /** @description Whether it has exact values. If not, `estimate` says more. */
            exact: boolean;
            estimate?: components["schemas"]["Estimate"];
            /** @description What the values measure: `win_probability`, with a shared win split evenly, or `expected_score` for a lone player of a game that says which scores are good, or whose winning is not in doubt. */
            objective?: string;
            /** @description True where the values are scores and the lower is the better. Otherwise it is left out. Good luck then lowers the score, and mistakes raise it. */
            low_wins?: boolean;
            /**
             * Format: double
             * @description A power of ten, such as 0.01. Round the figures to it before you show them: the further digits are noise.
             */
            precision?: number;
            /**
             * Format: double
             * @description The same for each seat's `end`, which is exact in a finished game.
             */
            end_precision?: number;
            /** @description What to know about the figures in plain words, or why the lists are empty. */
            note?: string;
            /** @description Each seat's totals, in seat order. */
            seat_reviews: components["schemas"]["SeatReview"][];
            /** @description Every move, in order. */
            move_reviews: components["schemas"]["MoveReview"][];
        };
        /** @description Whether the dice look fair, and how much of each result was luck. */
        Review: {
            /** @description The real dice that were read, in plain words. Show it before the verdict. */
            reading?: string;
            sheet?: components["schemas"]["SheetReading"];
            /** @description On all the dice together: `biased`, `looks_fair` or `too_few_rolls`. */
            verdict: string;
            /** @description Whether any die leans. If so, `looks_fair` means only that nothing is proved. */
            suspect?: boolean;
            /**
             * Format: double
             * @description With `looks_fair`, the largest bias that could have gone unseen: 0.25 is a face that comes up 25% too often. Any larger one is caught 9 times in 10.
             */
            unseen_bias?: number;
            /** @description The verdict in plain words. */
            summary: string;
            /**
             * Format: double
             * @description Fair dice are called biased in at most this share of reviews.
             */
            significance: number;
            /** @description A test for each real die, then for each seat and size of die. */
            dice_tests: components["schemas"]["DiceTest"][];
            /** @description How many rolls were left out as repeats, from copies or shared seeds. */
            repeated_rolls: number;
            /** @description Whatever else the reader should know, in plain words. */
            notes: string[];
            /** @description One for each transcript, in the order given. */
            game_reviews: components["schemas"]["GameReview"][];
        };
        /** @description A seat that the server plays. */
        ComputerSeat: {
            /** @description Which seat. */
            seat: number;
            /**
             * @description How well it plays. One of `easy`, `normal`, `best`.
             * @default normal
             * @example easy
             */
            level?: string;
        };
        /** @description A seat that an app keeps for one of its users. */
        ReservedSeat: {
            /** @description Which seat. */
            seat: number;
            /** @description The app's id for the player. Everybody sees it and the receipt signs it, so make it opaque. */
            user: string;
            /** @description What to call the player, who cannot change it. */
            name?: string;
        };
        /** @description A table to open. The server draws its seed. */
        CreateSessionRequest: {
            /**
             * @description The game's id.
             * @example sevens
             */
            game: string;
            /** @description How many seats there are, computers included. The default is the game's. */
            players?: number;
            options?: components["schemas"]["Options"];
            clock?: components["schemas"]["Clock"];
            /** @description The computers' seats. One seat at least is left for a person. */
            computers?: components["schemas"]["ComputerSeat"][];
            /** @description Whether each move is locked before its dice can be known, even to the server. Every person must then be online for every throw. The clock is 60 seconds unless one is given, and a time-out resigns. A game that hides is refused. */
            lockstep?: boolean;
            /** @description With an app's key: pairs of text that only the app sees. At most 20 pairs, and 2,048 bytes of names and values in UTF-8. */
            metadata?: {
                [key: string]: string;
            };
            /** @description With an app's key: a label to list by, such as a channel. Only the app sees it. */
            tag?: string;
            /** @description With an app's key: seats for its users, each with its own invite. */
            reserved?: components["schemas"]["ReservedSeat"][];
            /** @description With an app's key: the leaderboard that the game counts for. Every person's seat must be reserved. */
            board?: string;
            /** @description With an app's key: how long the table waits for its players before it is abandoned. */
            start_seconds?: number;
        };
        /** @description One thing that happened at a table: a move, a lock, a join, a resignation and so on. */
        Update: {
            /** @description At a lockstep table, for a move that threw: the house's share, which is its dice's seed. */
            house_share?: string;
            /** @description With `house_share`: each seat's share, as the player seeds. `-` is a seat that gave none. */
            shares?: string[];
            /** @description The session's version after it. The first is 1, and none is skipped. */
            version: number;
            /** @description If it is a move, its number. The first is 1. */
            move?: number;
            /** @description The seat that did it, if one did. */
            seat?: number;
            action?: components["schemas"]["Action"];
            /** @description True if the server moved for a player who ran out of time or resigned. */
            auto?: boolean;
            lock?: components["schemas"]["Lock"];
            /** @description The dice that it threw, in order. */
            rolls: components["schemas"]["Roll"][];
            /** @description What happened, in order. */
            events: components["schemas"]["Event"][];
            /** @description The session's status after it. */
            status: string;
            /** @description The seat to move after it. */
            to_move?: number;
            result?: components["schemas"]["Result"];
            /** @description Once there is a winner: each seat's place, by seat, from 1. Seats that resigned or ran out of time come after all that stayed, and equals share a place. */
            standings?: number[];
            /**
             * Format: date-time
             * @description When a roll in dice notation was made. It is the server's word, and is not signed.
             */
            rolled_at?: string;
        };
        /** @description The way into one reserved seat. */
        SeatInvite: {
            /** @description Which seat. */
            seat: number;
            /** @description Takes that seat, and no other. */
            invite: string;
        };
        /** @description A new table, with its secrets. */
        OpenedSession: {
            state: components["schemas"]["State"];
            /** @description The seat to move. Absent when nobody is. */
            to_move?: number;
            /** @description Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too. A tray lists one example of a roll. */
            legal_moves: components["schemas"]["Action"][];
            /** @description The dice that this move threw, in order. */
            rolls: components["schemas"]["Roll"][];
            /** @description What happened, in order. */
            events: components["schemas"]["Event"][];
            result?: components["schemas"]["Result"];
            /** @description The hash that pins the seed. */
            commitment: string;
            /** @description Whoever has it can watch. */
            id: string;
            /** @description `waiting`, `playing` or `finished`. */
            status: string;
            /** @description How many updates there have been. */
            version: number;
            /** @description Every seat. */
            seats: components["schemas"]["Seat"][];
            /** @description Once there is a winner: each seat's place, by seat, from 1. Seats that resigned or ran out of time come after all that stayed, and equals share a place. */
            standings?: number[];
            clock?: components["schemas"]["Clock"];
            /** @description True at a lockstep table. */
            lockstep?: boolean;
            lock?: components["schemas"]["Lock"];
            /**
             * Format: date-time
             * @description When the clock runs out for the seat to move, or for the shares of a lock.
             */
            move_deadline?: string;
            /**
             * Format: date-time
             * @description When the session is abandoned if nothing happens or, once it has ended, deleted.
             */
            expires_at: string;
            /** @description Everything after the version asked for, or all that this request caused. */
            updates: components["schemas"]["Update"][];
            /** @description The server's latest promise, as a JWS. Keep the one that you got on joining. */
            promise: string;
            /** @description Once it has ended: the server's signed word on the moves and the result, as a JWS. */
            receipt?: string;
            /** @description The id of its latest rematch, once one has been opened. */
            rematch?: string;
            /** @description The leaderboard that the game counts for. */
            board?: string;
            /** @description How long the table waits for its players, if its app said. */
            start_seconds?: number;
            /** @description For the table's own app alone: what it gave. At most 20 pairs, and 2,048 bytes of names and values in UTF-8. */
            metadata?: {
                [key: string]: string;
            };
            /** @description For the table's own app alone: its label. */
            tag?: string;
            /** @description True if the game hides. Until it ends, the view has only what the caller's seat or a watcher sees, and `legal_moves` is empty but for the seat to move. */
            hidden?: boolean;
            /** @description The queue that made the table. The game counts for a rating only if there is a `board` too. */
            queue?: string;
            /** @description Whoever has it can take a seat. */
            invite: string;
            /** @description For the app: the invite of each reserved seat. */
            invites?: components["schemas"]["SeatInvite"][];
            /** @description Cancels the table. At a rematch, only the player who opened it gets one. */
            host_token?: string;
            /** @description At a rematch that is rotated or has reserved seats: the seat that `invite` leads to. */
            seat?: number;
        };
        /** @description A player who wants a seat. */
        JoinRequest: {
            /** @description The table's invite, or a reserved seat's. It is required, unless `user` is given. */
            invite?: string;
            /** @description With an app's key, in place of an invite: the user for whom the app takes a seat. */
            user?: string;
            /** @description What to call the player. It is shown to everybody, and is only ever text. */
            name?: string;
            /** @description The seat to take. The default is the first free one. */
            seat?: number;
            /** @description The player's share of the dice. Draw a fresh one after reading the commitment. */
            player_seed?: string;
            /** @description The commitment that the player saw. Required with `player_seed`. */
            commitment?: string;
            /** @description The commitment of the player's first share. A lockstep table requires it and `player_seed`; others refuse it. */
            share_commitment?: string;
            /** @description Each seat's seed as the player saw it: `-` for a seat that gave none, and empty text for a free one. The join is refused if a seat that was taken no longer has that seed. */
            player_seeds?: string[];
        };
        /** @description A table, with the caller's place at it. */
        JoinedSession: {
            state: components["schemas"]["State"];
            /** @description The seat to move. Absent when nobody is. */
            to_move?: number;
            /** @description Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too. A tray lists one example of a roll. */
            legal_moves: components["schemas"]["Action"][];
            /** @description The dice that this move threw, in order. */
            rolls: components["schemas"]["Roll"][];
            /** @description What happened, in order. */
            events: components["schemas"]["Event"][];
            result?: components["schemas"]["Result"];
            /** @description The hash that pins the seed. */
            commitment: string;
            /** @description Whoever has it can watch. */
            id: string;
            /** @description `waiting`, `playing` or `finished`. */
            status: string;
            /** @description How many updates there have been. */
            version: number;
            /** @description Every seat. */
            seats: components["schemas"]["Seat"][];
            /** @description Once there is a winner: each seat's place, by seat, from 1. Seats that resigned or ran out of time come after all that stayed, and equals share a place. */
            standings?: number[];
            clock?: components["schemas"]["Clock"];
            /** @description True at a lockstep table. */
            lockstep?: boolean;
            lock?: components["schemas"]["Lock"];
            /**
             * Format: date-time
             * @description When the clock runs out for the seat to move, or for the shares of a lock.
             */
            move_deadline?: string;
            /**
             * Format: date-time
             * @description When the session is abandoned if nothing happens or, once it has ended, deleted.
             */
            expires_at: string;
            /** @description Everything after the version asked for, or all that this request caused. */
            updates: components["schemas"]["Update"][];
            /** @description The server's latest promise, as a JWS. Keep the one that you got on joining. */
            promise: string;
            /** @description Once it has ended: the server's signed word on the moves and the result, as a JWS. */
            receipt?: string;
            /** @description The id of its latest rematch, once one has been opened. */
            rematch?: string;
            /** @description The leaderboard that the game counts for. */
            board?: string;
            /** @description How long the table waits for its players, if its app said. */
            start_seconds?: number;
            /** @description For the table's own app alone: what it gave. At most 20 pairs, and 2,048 bytes of names and values in UTF-8. */
            metadata?: {
                [key: string]: string;
            };
            /** @description For the table's own app alone: its label. */
            tag?: string;
            /** @description True if the game hides. Until it ends, the view has only what the caller's seat or a watcher sees, and `legal_moves` is empty but for the seat to move. */
            hidden?: boolean;
            /** @description The queue that made the table. The game counts for a rating only if there is a `board` too. */
            queue?: string;
            /** @description The caller's seat. */
            seat: number;
            /** @description Acts for that seat, as `Authorization: Bearer TOKEN`. */
            token: string;
        };
        /** @description A move. */
        ActRequest: {
            action: components["schemas"]["Action"];
            /** @description `state.moves_made` as the player saw it. */
            moves_made: number;
            /** @description With an app's key, in place of a token: the user for whom the app took the seat. */
            user?: string;
        };
        /** @description A session, as a step whose state has no seed until the end. `rolls` and `events` are its last update's. */
        View: {
            state: components["schemas"]["State"];
            /** @description The seat to move. Absent when nobody is. */
            to_move?: number;
            /** @description Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too. A tray lists one example of a roll. */
            legal_moves: components["schemas"]["Action"][];
            /** @description The dice that this move threw, in order. */
            rolls: components["schemas"]["Roll"][];
            /** @description What happened, in order. */
            events: components["schemas"]["Event"][];
            result?: components["schemas"]["Result"];
            /** @description The hash that pins the seed. */
            commitment: string;
            /** @description Whoever has it can watch. */
            id: string;
            /** @description `waiting`, `playing` or `finished`. */
            status: string;
            /** @description How many updates there have been. */
            version: number;
            /** @description Every seat. */
            seats: components["schemas"]["Seat"][];
            /** @description Once there is a winner: each seat's place, by seat, from 1. Seats that resigned or ran out of time come after all that stayed, and equals share a place. */
            standings?: number[];
            clock?: components["schemas"]["Clock"];
            /** @description True at a lockstep table. */
            lockstep?: boolean;
            lock?: components["schemas"]["Lock"];
            /**
             * Format: date-time
             * @description When the clock runs out for the seat to move, or for the shares of a lock.
             */
            move_deadline?: string;
            /**
             * Format: date-time
             * @description When the session is abandoned if nothing happens or, once it has ended, deleted.
             */
            expires_at: string;
            /** @description Everything after the version asked for, or all that this request caused. */
            updates: components["schemas"]["Update"][];
            /** @description The server's latest promise, as a JWS. Keep the one that you got on joining. */
            promise: string;
            /** @description Once it has ended: the server's signed word on the moves and the result, as a JWS. */
            receipt?: string;
            /** @description The id of its latest rematch, once one has been opened. */
            rematch?: string;
            /** @description The leaderboard that the game counts for. */
            board?: string;
            /** @description How long the table waits for its players, if its app said. */
            start_seconds?: number;
            /** @description For the table's own app alone: what it gave. At most 20 pairs, and 2,048 bytes of names and values in UTF-8. */
            metadata?: {
                [key: string]: string;
            };
            /** @description For the table's own app alone: its label. */
            tag?: string;
            /** @description True if the game hides. Until it ends, the view has only what the caller's seat or a watcher sees, and `legal_moves` is empty but for the seat to move. */
            hidden?: boolean;
            /** @description The queue that made the table. The game counts for a rating only if there is a `board` too. */
            queue?: string;
        };
        /** @description A seat's answer to a lock. */
        ShareRequest: {
            /** @description The lock's `move`. */
            move: number;
            /** @description The seed behind the seat's commitment in the lock. */
            share: string;
            /** @description The commitment of a fresh share, for the next lock. */
            next_commitment: string;
        };
        /** @description Who resigns, if an app says so. Anybody else sends no body. */
        ResignRequest: {
            /** @description With an app's key, in place of a token: the user for whom the app took the seat. */
            user?: string;
        };
        /** @description Whose seat needs a new invite. */
        ReinviteRequest: {
            /** @description The app's id for the user. */
            user: string;
        };
        /** @description How to seat a rematch. The body may be left out. */
        RematchRequest: {
            /** @description Whether everybody moves on by one seat, and the last to seat 0. Whoever opens the rematch decides. */
            rotate?: boolean;
        };
        /** @description One server-sent event of a stream. */
        StreamEvent: {
            /** @description The update's version. */
            id?: string;
            /** @description `reconnect`, or `message` for an update. */
            event?: string;
            /** @description An `Update`, as JSON. */
            data?: string;
            /** @description Milliseconds to wait before connecting again. */
            retry?: number;
        };
        /** @description What a caller sends on the socket. It has an `id`, and one of `path`, `follow`, `unfollow` and `api_key`. */
        SocketRequest: {
            /**
             * Format: int64
             * @description Any whole number. The answer has the same.
             */
            id: number;
            /**
             * @description With `path`: the request's method. One of `GET`, `POST`, `PUT`, `PATCH`, `DELETE`.
             * @example GET
             */
            method?: string;
            /** @description A request to any route under `/v1/sessions`, with its query, as in HTTP. */
            path?: string;
            /** @description With `path`: the request's body. */
            body?: {
                [key: string]: unknown;
            };
            /** @description With `path` or `follow`: the bearer token. With `unfollow`: the one that the follow gave. */
            token?: string;
            /** @description With `follow` or `unfollow`, in place of a token. With an app's key, in a game that hides: the user whose seat to look from. The app must play for it. */
            user?: string;
            /** @description With `path`: the idempotency key. */
            key?: string;
            /** @description A session whose changes are to be pushed from now on. The answer is its view. */
            follow?: string;
            /** @description With `follow`: the last version that the caller has. */
            after?: number;
            /** @description A session whose changes are no longer wanted. */
            unfollow?: string;
            /** @description The API key for every later message. */
            api_key?: string;
        };
        /** @description What the service sends on the socket: an answer, a push, the end of a follow, or a call to reconnect. */
        SocketMessage: {
            /**
             * Format: int64
             * @description In an answer: the request's, unless that could not be read.
             */
            id?: number;
            /** @description In an answer: the HTTP status. */
            status?: number;
            /** @description In an answer: what the route gives, or a `Problem`. */
            body?: {
                [key: string]: unknown;
            };
            /** @description In an answer that is a problem: its name in the service's log. */
            request_id?: string;
            /** @description In an answer that is a problem: the seconds to wait before trying again. */
            retry_after?: number;
            /** @description With `view` or `problem`: the followed session's id. */
            session?: string;
            /**
             * Format: int64
             * @description With `session`, if the follow gave a token or a user: the `id` of its message.
             */
            follow_id?: number;
            view?: components["schemas"]["View"];
            problem?: components["schemas"]["Problem"];
            /** @description True if the caller should open another socket. What it has sent is still answered. */
            reconnect?: boolean;
        };
        /** @description One of an app's tables. */
        SessionSummary: {
            /** @description Whoever has it can watch. */
            id: string;
            /** @description The game's id. */
            game: string;
            /** @description How many seats there are. */
            players: number;
            options: components["schemas"]["Options"];
            /** @description `waiting`, `playing` or `finished`. */
            status: string;
            /** @description How many updates there have been. */
            version: number;
            /** @description What the next move must give as its `moves_made`. */
            moves_made: number;
            /** @description Every seat. */
            seats: components["schemas"]["Seat"][];
            /** @description The seat to move. */
            to_move?: number;
            result?: components["schemas"]["Result"];
            /** @description Once there is a winner: each seat's place, by seat, from 1. Seats that resigned or ran out of time come after all that stayed, and equals share a place. */
            standings?: number[];
            /** @description The hash that pins the seed. */
            commitment: string;
            /** @description What the app gave. At most 20 pairs, and 2,048 bytes of names and values in UTF-8. */
            metadata?: {
                [key: string]: string;
            };
            /** @description Its label. */
            tag?: string;
            /** @description The leaderboard that it counts for. */
            board?: string;
            /**
             * Format: date-time
             * @description When it was opened.
             */
            created_at: string;
            /**
             * Format: date-time
             * @description When it last had an update.
             */
            updated_at: string;
            /**
             * Format: date-time
             * @description When it ended.
             */
            ended_at?: string;
            /**
             * Format: date-time
             * @description When the clock runs out.
             */
            move_deadline?: string;
            /**
             * Format: date-time
             * @description When it is abandoned if nothing happens or, once it has ended, deleted.
             */
            expires_at: string;
            /** @description The queue that made the table. The game counts for a rating only if there is a `board` too. */
            queue?: string;
        };
        /** @description Some of an app's tables, newest first. */
        SessionPage: {
            /** @description The tables. */
            sessions: components["schemas"]["SessionSummary"][];
            /** @description Present if there is more. Send it as `cursor`, with the same filters. */
            next_cursor?: string;
        };
        /** @description What is no longer there, whether or not it was before. */
        Deletion: {
            /** @description The board or the user. */
            deleted: string;
        };
        /** @description Whether an app's webhooks are being sent. */
        WebhookStatus: {
            /** @description `sending`, `paused` while the receiver is overloaded, `stopped` since it answered 410, or `off` for an app with no `webhook_url`. */
            status: string;
            /** @description How many are still to be delivered. */
            waiting: number;
            /**
             * Format: date-time
             * @description When a pause ends.
             */
            paused_until?: string;
        };
        /** @description A time limit on each move of a person at a queue's tables. */
        QueueClock: {
            /** @description The time for one move. */
            seconds: number;
            /**
             * @description Always `resign`, which is the default.
             * @example resign
             */
            on_timeout?: string;
        };
        /** @description How the tables of a rated board's queue are played. */
        BoardQueue: {
            /** @description By default, 60 seconds. */
            clock?: components["schemas"]["QueueClock"];
            /** @description Whether every person gives a share of every throw. False by default. */
            lockstep?: boolean;
            /** @description How many seconds a player waits before `normal` computers take the empty seats. By default they never do. */
            computer_after?: number;
        };
        /** @description A leaderboard, with its set-up's defaults filled in. */
        Board: {
            /** @description Its name. */
            board: string;
            /** @description The game's id. */
            game: string;
            /** @description How many seats its tables have. */
            players: number;
            options: components["schemas"]["Options"];
            /** @description The computers' seats at its tables. */
            computers: components["schemas"]["ComputerSeat"][];
            /** @description The options that may differ from table to table. */
            free_options: string[];
            /** @description How many games each user may begin. */
            max_games_per_user?: number;
            /**
             * Format: date-time
             * @description No table is opened for it after this.
             */
            closes_at?: string;
            /** @description Whether anybody may read it. */
            public: boolean;
            /** @description `rating`, on a rated board. */
            ranking?: string;
            /** @description On a rated board. It has the board's name. */
            queue?: components["schemas"]["BoardQueue"];
        };
        /** @description An app's leaderboards. */
        BoardList: {
            /** @description All of them, by name. */
            boards: components["schemas"]["Board"][];
        };
        /** @description A leaderboard. Its set-up is `game`, `players`, `options`, `computers`, `free_options` and `ranking`. */
        BoardRequest: {
            /**
             * @description The game's id.
             * @example pool-challenge
             */
            game: string;
            /** @description How many seats its tables have. The default is the game's. */
            players?: number;
            options?: components["schemas"]["Options"];
            /** @description The computers' seats at its tables. */
            computers?: components["schemas"]["ComputerSeat"][];
            /** @description The options that may differ from table to table. */
            free_options?: string[];
            /** @description How many games each user may begin. */
            max_games_per_user?: number;
            /**
             * Format: date-time
             * @description No table is opened for it after this. One that was opened in time still counts.
             */
            closes_at?: string;
            /** @description Whether anybody may read it. False by default. */
            public?: boolean;
            /**
             * @description Makes it a rated board, whose tables come from its queue alone. One of `rating`.
             * @example rating
             */
            ranking?: string;
            /** @description Only with `ranking`. */
            queue?: components["schemas"]["BoardQueue"];
        };
        /** @description One user's place on a leaderboard. */
        BoardEntry: {
            /** @description From 1. Equals share a rank. Those with no score, or a provisional rating, come last. */
            rank: number;
            /** @description The app's id for the user. */
            user: string;
            /** @description The name at the user's latest game that had one. */
            name?: string;
            /** @description In a game of one, the best of those that ended by the rules. Otherwise, how many first places. */
            score?: number;
            /** @description How many games the user has begun, however they ended, or how many were rated. */
            games: number;
            /** @description In a game of one, the session that made the score. Its transcript is kept while this stands. */
            session?: string;
            /** @description True if the app played a game behind the score for this user. Its moves are the app's word. */
            by_app?: boolean;
            /** @description On a rated board, in place of `score`. It starts at 1500. A lead of 150 points wins about 70% of games. */
            rating?: number;
            /** @description How far the rating may be off, as a standard deviation. It shrinks with play. */
            deviation?: number;
            /** @description True until 10 games have counted. */
            provisional?: boolean;
        };
        /** @description A leaderboard, with some of its entries. */
        BoardPage: {
            /** @description Its name. */
            board: string;
            /** @description The game's id. */
            game: string;
            /** @description How many seats its tables have. */
            players: number;
            options: components["schemas"]["Options"];
            /** @description The computers' seats at its tables. */
            computers: components["schemas"]["ComputerSeat"][];
            /** @description The options that may differ from table to table. */
            free_options: string[];
            /** @description How many games each user may begin. */
            max_games_per_user?: number;
            /**
             * Format: date-time
             * @description No table is opened for it after this.
             */
            closes_at?: string;
            /** @description Whether anybody may read it. */
            public: boolean;
            /** @description `rating`, on a rated board. */
            ranking?: string;
            /** @description On a rated board. It has the board's name. */
            queue?: components["schemas"]["BoardQueue"];
            /** @description The best first. */
            entries: components["schemas"]["BoardEntry"][];
            /** @description Present if there are entries above these. Send it as `cursor` for those just above. */
            previous_cursor?: string;
            /** @description Present if there is more. Send it as `cursor`, with the same filters. */
            next_cursor?: string;
        };
        /** @description A new guest, or a user of an app who is to have a token. */
        CreatePlayerRequest: {
            /** @description What to call the player. It is shown to everybody, and is only ever text. */
            name?: string;
            /** @description The app that the guest is to be a player of. The default is the key's app, or else `~house`. */
            app?: string;
            /** @description With an app's key: the app's own id for the user, in place of a guest's random one. */
            user?: string;
        };
        /** @description A player, with their secret. */
        NewPlayer: {
            /** @description The player's id in the app, as tables and boards show it. */
            user: string;
            /** @description The player's name, if they have one. */
            name?: string;
            /** @description Acts for the player, as `Authorization: Bearer TOKEN`. It is never shown again. */
            token: string;
        };
        /** @description A player's rating in one queue. */
        PlayerRating: {
            /** @description It starts at 1500. A lead of 150 points wins about 70% of games. */
            rating: number;
            /** @description How far the rating may be off, as a standard deviation. It shrinks with play. */
            deviation: number;
            /** @description True until 10 games have counted. */
            provisional: boolean;
            /** @description How many games have counted. */
            games: number;
            /** @description The last game that counted. */
            session?: string;
            /** @description By how many points that game moved the rating. */
            change?: number;
        };
        /** @description A player, with their ratings. */
        PlayerProfile: {
            /** @description The player's id in the app, as tables and boards show it. */
            user: string;
            /** @description The player's name, if they have one. */
            name?: string;
            /** @description By queue, for each in which the player has had a game that counts. */
            ratings: {
                [key: string]: components["schemas"]["PlayerRating"];
            };
        };
        /** @description A player's new name. */
        RenamePlayerRequest: {
            /** @description What to call the player. It is shown to everybody, and is only ever text. Empty text takes the name away. */
            name: string;
        };
        /** @description A place to meet strangers, and the set-up of the tables that it makes. */
        Queue: {
            /** @description Its name, which is its board's too. */
            queue: string;
            /** @description The game's id. */
            game: string;
            /** @description How many seats its tables have. */
            players: number;
            options: components["schemas"]["Options"];
            clock: components["schemas"]["Clock"];
            /** @description Whether its tables are in lockstep. */
            lockstep: boolean;
            /** @description Seconds of waiting, after which computers take the empty seats. Without it, none do. */
            computer_after?: number;
            /** @description How many players are waiting in it. */
            waiting: number;
        };
        /** @description An app's queues. */
        QueueList: {
            /** @description All of them, by name. */
            queues: components["schemas"]["Queue"][];
        };
        /** @description How a player's search for a game stands. */
        Seek: {
            /** @description `waiting` or `matched`. */
            status: string;
            /** @description Once matched: the table's id. */
            session?: string;
            /** @description Once matched: the invite of the player's own seat there. */
            invite?: string;
        };
        /** @description The service is up. */
        Health: {
            /** @description `ok`. */
            status: string;
            /** @description The version of Dicewright. */
            version: string;
        };
        /** @description A table as the change left it, with all that it takes to tell of that change. */
        WebhookData: {
            /** @description Whoever has it can watch. */
            id: string;
            /** @description The game's id. */
            game: string;
            /** @description How many seats there are. */
            players: number;
            options: components["schemas"]["Options"];
            /** @description `waiting`, `playing` or `finished`. */
            status: string;
            /** @description How many updates there have been. */
            version: number;
            /** @description What the next move must give as its `moves_made`. */
            moves_made: number;
            /** @description Every seat. */
            seats: components["schemas"]["Seat"][];
            /** @description The seat to move. */
            to_move?: number;
            result?: components["schemas"]["Result"];
            /** @description Once there is a winner: each seat's place, by seat, from 1. Seats that resigned or ran out of time come after all that stayed, and equals share a place. */
            standings?: number[];
            /** @description The hash that pins the seed. */
            commitment: string;
            /** @description What the app gave. At most 20 pairs, and 2,048 bytes of names and values in UTF-8. */
            metadata?: {
                [key: string]: string;
            };
            /** @description Its label. */
            tag?: string;
            /** @description The leaderboard that it counts for. */
            board?: string;
            /**
             * Format: date-time
             * @description When it was opened.
             */
            created_at: string;
            /**
             * Format: date-time
             * @description When it last had an update.
             */
            updated_at: string;
            /**
             * Format: date-time
             * @description When it ended.
             */
            ended_at?: string;
            /**
             * Format: date-time
             * @description When the clock runs out.
             */
            move_deadline?: string;
            /**
             * Format: date-time
             * @description When it is abandoned if nothing happens or, once it has ended, deleted.
             */
            expires_at: string;
            /** @description The queue that made the table. The game counts for a rating only if there is a `board` too. */
            queue?: string;
            /** @description Every legal action of the seat to move. Empty if the game hides. */
            legal_moves: components["schemas"]["Action"][];
            /** @description Those since the table's last webhook, or the latest 100. */
            updates: components["schemas"]["Update"][];
            /** @description In `session.turn` only. It is as a watcher's view has it, with no seed. */
            state?: components["schemas"]["State"];
        };
        /** @description News of one of an app's tables. */
        Webhook: {
            /** @description `session.started`, `session.turn`, `session.finished`, or one to ignore. */
            type: string;
            /**
             * Format: date-time
             * @description When it happened.
             */
            timestamp: string;
            data: components["schemas"]["WebhookData"];
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
