export { messageOf } from "../../ui/src/wording";
