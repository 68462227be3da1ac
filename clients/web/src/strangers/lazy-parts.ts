export { Profile } from "../screens/Profile";
export { QuickMatch } from "../screens/QuickMatch";
export { RatingChange } from "./RatingChange";
